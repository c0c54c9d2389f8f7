#include "core/store/undo.h"

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"

namespace taxo::cli {
namespace {

void sayReversed(std::string_view done, const Reversal& reversal) {
    say(fmt::format("{} step {}: {}", done, number(reversal.step.id), reversal.step.why));
    if (reversal.skipped > 0)
        say(fmt::format("{} of its changes were left alone, since they have been changed again.",
                        reversal.skipped));
}

class Undo : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.integer("--step", step_, 1, "Revert this earlier step instead");
    }

    void run() override {
        Project project = Project::open(file_);
        if (step_)
            sayReversed("Reverted", revert(project, StepId{*step_}));
        else
            sayReversed("Undid", undo(project));
    }

    Path file_;
    std::optional<std::int64_t> step_;
};

class Redo : public Verb {
    void declare(Options& options) override { options.project(file_); }

    void run() override {
        Project project = Project::open(file_);
        sayReversed("Redid", redo(project));
    }

    Path file_;
};

const Registration<Undo> undoVerb("undo", "Take back the last edit");
const Registration<Redo> redoVerb("redo", "Make an undone edit again");

}  // namespace
}  // namespace taxo::cli
