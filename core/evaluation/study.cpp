#include "core/evaluation/study.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

constexpr std::string_view kPrefix = "Study: ";

}  // namespace

std::string StudyVariant::runName() const {
    return std::string(kPrefix) + name;
}

Json StudyVariant::request() const {
    return {{"job", "train"}, {"settings", settings}, {"name", runName()}, {"current", false}};
}

bool isOfStudy(const Run& run) {
    return run.name.starts_with(kPrefix);
}

void checkReadyForStudy(const Project& project) {
    bool any = false;
    forEachDocument(
        project, Detail::WithoutText,
        [&](const Document& document) { any = any || document.annotation.isTruth(); }, Split::Test);
    if (!any)
        fail("{}: a study needs labelled test texts. Import some into the test split.",
             project.file().string());
}

std::vector<StudyVariant> studyVariants(const TrainSettings& base) {
    std::vector<StudyVariant> variants{{"Local classifiers", {.preset = "local", .seed = base.seed}}};
    const auto add = [&](const char* name, const char* fusion, const char* structure, bool priors = true,
                         int layers = 1) {
        TrainSettings settings = base;
        settings.fusion = fusion;
        settings.structure = structure;
        settings.priors = priors;
        settings.layers = layers;
        variants.push_back({name, settings});
    };
    add("Flat", "tp", "none");
    add("TP, GCN", "tp", "gcn");
    add("TP, TreeLSTM", "tp", "treelstm");
    add("LA, GCN", "la", "gcn");
    add("LA, TreeLSTM", "la", "treelstm");
    add("TP, GCN, no priors", "tp", "gcn", false);
    add("TP, TreeLSTM, no priors", "tp", "treelstm", false);
    add("TP, GCN, 2 layers", "tp", "gcn", true, 2);
    add("TP, GCN, 3 layers", "tp", "gcn", true, 3);
    return variants;
}

std::vector<StudyResult> readStudy(const Project& project, const Progress& progress) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const std::vector<StudyVariant> variants = studyVariants({});
    std::vector<Run> runs = readRuns(project);
    std::ranges::sort(runs, std::greater{}, &Run::id);
    const auto first = std::ranges::find(runs, variants.front().runName(), &Run::name);
    if (first != runs.end()) runs.erase(first + 1, runs.end());
    std::vector<StudyResult> results;
    for (const StudyVariant& variant : variants) {
        const auto run = std::ranges::find(runs, variant.runName(), &Run::name);
        if (run == runs.end() || run->state != RunState::Complete) continue;
        const HeldOut cases = HeldOut::read(project, {run->id}, progress);
        if (cases.empty()) continue;
        results.push_back({variant.name, run->id, estimateOf(resample(cases, Weighting::Texts)),
                           slicesByLevel(cases, Weighting::Texts)});
    }
    return results;
}

}  // namespace taxo
