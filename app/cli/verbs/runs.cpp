#include "core/store/runs.h"

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/store/vectors.h"

namespace taxo::cli {
namespace {

Json runJson(const Project& project, const Run& run) {
    Json curve = Json::array();
    for (const CurvePoint& point : readCurve(project, run.id))
        curve.push_back({{"epoch", point.epoch},
                         {"seconds", point.seconds},
                         {"loss", point.loss},
                         {"micro_f1", point.microF1},
                         {"macro_f1", point.macroF1}});
    return {{"run", run.id},
            {"name", run.name},
            {"time", run.time},
            {"current", run.id == currentRun(project)},
            {"complete", run.state == RunState::Complete},
            {"bytes", run.modelBytes + run.checkpointBytes},
            {"settings", Json::parse(run.settings)},
            {"summary", Json::parse(run.summary)},
            {"curve", curve}};
}

void printRuns(const Project& project) {
    fmt::print("{:>4}  {:<21}{:>10}  {:<11}{}\n", "Run", "Started", "Size", "State", "Name");
    for (const Run& run : readRuns(project))
        fmt::print("{:4}  {:<21}{:7.1f} MB  {:<11}{}\n", number(run.id), run.time,
                   static_cast<double>(run.modelBytes + run.checkpointBytes) / 1e6,
                   run.id == currentRun(project)     ? "current"
                   : run.state != RunState::Complete ? "unfinished"
                   : run.modelBytes == 0             ? "freed"
                                                     : "",
                   run.name);
}

class Runs : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.integer("--use", use_, 1, "Make this run the current one");
        options.integer("--rename", rename_, 1, "Give this run the --name");
        options.text("--name", name_, "The new name");
        options.integer("--delete", delete_, 1, "Delete this run");
        options.flag("--free", free_, "Delete the weights of every run but the current one");
        options.flag("--free-vectors", freeVectors_,
                     "Delete the sentence vectors that `accurate` has cached");
        options.flag("--json", json_, "Print JSON, with settings and curves");
    }

    void run() override {
        if (rename_.has_value() == name_.empty()) fail<UsageError>("--rename and --name go together.");
        Project project = Project::open(file_);
        change(project);
        if (!json_) {
            printRuns(project);
            if (const std::int64_t bytes = vectorBytes(project))
                fmt::print("Cached sentence vectors: {:.1f} MB\n", static_cast<double>(bytes) / 1e6);
            return;
        }
        Json list = Json::array();
        for (const Run& run : readRuns(project)) list.push_back(runJson(project, run));
        printJson({{"runs", list}, {"vector_bytes", vectorBytes(project)}});
    }

    void change(Project& project) const {
        if (use_) setCurrentRun(project, RunId{*use_});
        if (rename_) renameRun(project, readRun(project, RunId{*rename_}).id, name_);
        if (delete_) deleteRun(project, RunId{*delete_});
        const std::int64_t freed =
            (free_ ? freeOldWeights(project) : 0) + (freeVectors_ ? freeVectors(project) : 0);
        if (free_ || freeVectors_) say(fmt::format("Freed {:.1f} MB.", static_cast<double>(freed) / 1e6));
    }

    Path file_;
    std::optional<std::int64_t> use_;
    std::optional<std::int64_t> rename_;
    std::optional<std::int64_t> delete_;
    std::string name_;
    bool free_ = false;
    bool freeVectors_ = false;
    bool json_ = false;
};

const Registration<Runs> runsVerb("runs",
                                  "List runs, choose the current one, delete them or free their weights");

}  // namespace
}  // namespace taxo::cli
