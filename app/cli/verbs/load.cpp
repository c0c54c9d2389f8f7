#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"

namespace taxo::cli {
namespace {

void listPaths(std::string_view heading, const Json& paths) {
    constexpr std::size_t kShown = 20;
    if (paths.empty()) return;
    say(fmt::format("{} ({}):", heading, paths.size()));
    for (std::size_t i = 0; i < std::min(kShown, paths.size()); ++i) say("  " + paths[i].get<std::string>());
    if (paths.size() > kShown) say("  and more, which --json lists");
}

class Load : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.file("--model", model_, "A model from `export --model`");
        options.file("--hiagm", config_, "The config of a model of HiAGM's authors' release");
        options.file("--checkpoint", checkpoint_, "With --hiagm: a checkpoint other than the config's best");
        options.flag("--json", json_, "Print the run's number and the nodes that differ as JSON");
    }

    void run() override {
        if (model_.empty() == config_.empty()) fail<UsageError>("Give either --model or --hiagm.");
        if (!checkpoint_.empty() && config_.empty()) fail<UsageError>("--checkpoint goes with --hiagm.");
        const Json result = runWithProgress(
            {{"job", "load"},
             {"project", file_.string()},
             {model_.empty() ? "hiagm" : "model", (model_.empty() ? config_ : model_).string()},
             {"checkpoint", checkpoint_.string()}});
        if (json_)
            printJson({{"run", result["run"]},
                       {"only_in_model", result["only_in_model"]},
                       {"only_in_project", result["only_in_project"]}});
        listPaths("Nodes of the model that the project lacks; their texts go to the nearest ancestor",
                  result["only_in_model"]);
        listPaths("Nodes of the project that the model doesn't know", result["only_in_project"]);
        say(fmt::format("Loaded as run {}.", result.value("run", 0)));
    }

    Path file_;
    Path model_;
    Path config_;
    Path checkpoint_;
    bool json_ = false;
};

const Registration<Load> loadVerb("load", "Add a model file or a HiAGM checkpoint as the current run");

}  // namespace
}  // namespace taxo::cli
