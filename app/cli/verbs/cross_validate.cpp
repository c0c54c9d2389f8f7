#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/scope_options.h"
#include "core/base/error.h"

namespace taxo::cli {
namespace {

constexpr std::int64_t kMostFolds = 100;

class CrossValidate : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.run(run_);
        options.integer("--folds", folds_, 2, "How many models to train (5)");
    }

    void run() override {
        if (folds_ > kMostFolds) fail<UsageError>("--folds must be at most {}.", kMostFolds);
        const Project project = Project::open(file_);
        Json request = jobOnRun("cross_validate", project, requireRun(project, run_).id);
        if (folds_) request["folds"] = *folds_;
        say(fmt::format("Predicted {} texts. `evaluate --cross-validated` judges them.",
                        runWithProgress(request).at("scored").get<std::int64_t>()));
    }

    Path file_;
    std::optional<RunId> run_;
    std::optional<std::int64_t> folds_;
};

const Registration<CrossValidate> crossValidateVerb(
    "cross-validate", "Predict each labelled text with a model that didn't train on it");

}  // namespace
}  // namespace taxo::cli
