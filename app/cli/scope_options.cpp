#include "app/cli/scope_options.h"

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "core/base/error.h"
#include "core/evaluation/evaluation.h"

namespace taxo::cli {

void ScopeOptions::declare(Options& options) {
    options.project(file_);
    options.run(run_);
    options.choice("--split", split_, {"train", "val", "test"}, "The texts to judge on (test)");
    options.flag("--cross-validated", crossValidated_,
                 "Judge on all labelled texts, each by a model that didn't train on it");
    options.flag("--weighted", weighted_, "Weigh each text by its traffic");
}

Scope ScopeOptions::scope(const Project& project) const {
    const RunId run = requireRun(project, run_).id;
    Scope scope = crossValidated_ ? Scope::crossValidated(run) : Scope{run};
    if (!split_.empty()) scope.split = parseSplit(split_);
    if (!crossValidated_ && scope.split == Split::Train)
        say("The model trained on these texts, so the figures don't tell its quality. Add "
            "--cross-validated.");
    return scope;
}

HeldOut ScopeOptions::read(const Project& project) const {
    const Scope wanted = scope(project);
    completeScores(project, wanted);
    HeldOut cases = HeldOut::read(project, wanted, progressBar());
    if (cases.unscored() > 0)
        say(fmt::format(
            "Left out: {} labelled texts that are newer than these predictions. {}", cases.unscored(),
            crossValidated_ ? "`cross-validate` takes them in." : "The run's weights were freed."));
    if (cases.empty())
        fail(
            "{}: there is nothing to judge on in {}. Import labelled texts with `--split test`, or try "
            "`--cross-validated`.",
            file_.string(), describe(wanted));
    return cases;
}

Json jobOnRun(const char* job, const Project& project, RunId run) {
    return {{"job", job}, {"project", project.file().string()}, {"run", run}};
}

void completeScores(const Project& project, const Scope& scope) {
    if (scope.source == PredictionSource::CrossValidation) {
        if (!hasScores(project, scope.run, scope.source))
            runWithProgress(jobOnRun("cross_validate", project, scope.run));
    } else if (readRun(project, scope.run).modelBytes > 0 &&
               !unscoredDocuments(project, scope.run, scope.split).empty()) {
        Json request = jobOnRun("score", project, scope.run);
        if (scope.split) request["split"] = splitName(*scope.split);
        runWithProgress(request);
    }
}

}  // namespace taxo::cli
