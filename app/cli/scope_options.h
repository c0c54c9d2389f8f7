#pragma once

#include "app/cli/verb.h"
#include "core/evaluation/held_out.h"

namespace taxo::cli {

/// The arguments of the verbs that judge a run: the project, the run, the texts and their weights.
class ScopeOptions {
public:
    void declare(Options& options);

    Project open() const { return Project::open(file_); }
    Weighting weighting() const { return weighted_ ? Weighting::Traffic : Weighting::Texts; }
    Scope scope(const Project& project) const;
    /// Has the worker make the predictions that the scope lacks. Fails with advice if it has no texts.
    HeldOut read(const Project& project) const;

private:
    Path file_;
    std::optional<RunId> run_;
    std::string split_;
    bool crossValidated_ = false;
    bool weighted_ = false;
};

/// Scores the documents that were imported after the run, or cross-validates it, if that is still to do.
void completeScores(const Project& project, const Scope& scope);

/// The request for a worker's job on one run.
Json jobOnRun(const char* job, const Project& project, RunId run);

}  // namespace taxo::cli
