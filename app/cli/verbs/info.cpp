#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/store/documents.h"
#include "core/store/history.h"
#include "core/store/runs.h"

namespace taxo::cli {
namespace {

Json describe(const Project& project, const Run& run) {
    const EditsSince edits = editsSince(project, run.historyPosition);
    return {{"run", run.id},
            {"name", run.name},
            {"time", run.time},
            {"complete", run.state == RunState::Complete},
            {"model_bytes", run.modelBytes},
            {"settings", Json::parse(run.settings)},
            {"edits_since",
             {{"labels", edits.labels}, {"test_labels", edits.testLabels}, {"nodes", edits.nodes}}}};
}

class Info : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.flag("--json", json_, "Print JSON");
    }

    void run() override {
        const Project project = Project::open(file_);
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        const auto taxonomy = project.taxonomy();
        const DocumentCounts counts = countDocuments(project);
        const auto [train, val, test] = counts.bySplit;
        const std::vector<Run> runs = readRuns(project);
        const auto current = currentRun(project);
        if (json_) {
            Json list = Json::array();
            for (const Run& run : runs) list.push_back(describe(project, run));
            printJson({{"nodes", taxonomy->size()},
                       {"levels", taxonomy->levels()},
                       {"documents", counts.all},
                       {"labelled", counts.labelled},
                       {"splits", {{"train", train}, {"val", val}, {"test", test}}},
                       {"steps", historyPosition(project)},
                       {"runs", std::ranges::count(runs, RunState::Complete, &Run::state)},
                       {"current_run", current ? Json(*current) : Json()},
                       {"run_list", list}});
            return;
        }
        fmt::print("{} nodes on {} levels\n", taxonomy->size(), taxonomy->levels());
        fmt::print("{} documents, {} labelled: {} train, {} val, {} test\n", counts.all, counts.labelled,
                   train, val, test);
        for (const Run& run : runs)
            fmt::print("run {}: {}, {:.1f} MB{}{}\n", number(run.id), run.name,
                       static_cast<double>(run.modelBytes) / 1e6,
                       run.state == RunState::Complete ? "" : ", unfinished",
                       run.id == current ? ", current" : "");
    }

    Path file_;
    bool json_ = false;
};

const Registration<Info> infoVerb("info", "Count a project's nodes, documents and runs");

}  // namespace
}  // namespace taxo::cli
