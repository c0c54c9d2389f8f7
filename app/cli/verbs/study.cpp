#include <nlohmann/json.hpp>

#include <climits>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/report/figures_json.h"

namespace taxo::cli {
namespace {

void printStudy(const std::vector<StudyResult>& results) {
    fmt::print("{:<26}{:>4}{:>15}{:>15}   Macro-F1 by level\n", "Model", "Run", "Micro-F1", "Macro-F1");
    for (const auto& [name, run, estimate, levels] : results) {
        fmt::print("{:<26}{:4}", name, number(run));
        for (const auto member : {&Metrics::microF1, &Metrics::macroF1})
            fmt::print("{:9.2f} ±{:4.1f}", estimate.value.*member,
                       (estimate.high.*member - estimate.low.*member) / 2);
        fmt::print(" ");
        for (const Slice& level : levels) fmt::print("{:6.1f}", level.metrics.macroF1);
        fmt::print("\n");
    }
}

class Study : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.choice("--preset", base_.preset, {"fast", "accurate", "paper"}, "The model to vary (fast)");
        options.integer("--epochs", epochs_, 1, "The most epochs of each variant");
        options.integer("--seed", seed_, 0, "The seed of every variant");
        options.flag("--show", show_, "Train nothing, and print the last study");
        options.flag("--json", json_, "Print JSON");
    }

    void run() override {
        const Project project = Project::open(file_);
        if (!show_) train(project);
        const std::vector<StudyResult> results = readStudy(project, progressBar());
        if (results.empty()) fail("{}: there is no study yet. Run `study` without --show.", file_.string());
        json_ ? printJson(studyJson(results)) : printStudy(results);
    }

    void train(const Project& project) {
        checkReadyForStudy(project);
        if (epochs_) base_.epochs = std::min<std::int64_t>(*epochs_, INT_MAX);
        if (seed_) base_.seed = *seed_;
        const std::vector<StudyVariant> variants = studyVariants(base_);
        for (std::size_t i = 0; i < variants.size(); ++i) {
            say(fmt::format("{} of {}: {}", i + 1, variants.size(), variants[i].name));
            Json request = variants[i].request();
            request["project"] = file_.string();
            runWithProgress(request);
        }
    }

    Path file_;
    TrainSettings base_;
    std::optional<std::int64_t> epochs_;
    std::optional<std::int64_t> seed_;
    bool show_ = false;
    bool json_ = false;
};

const Registration<Study> studyVerb("study",
                                    "Train the HiAGM paper's variants on this data, and compare them");

}  // namespace
}  // namespace taxo::cli
