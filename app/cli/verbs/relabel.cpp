#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/scope_options.h"
#include "core/base/error.h"
#include "core/review/label_files.h"
#include "core/review/unlabelled.h"

namespace taxo::cli {
namespace {

class Relabel : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.file("--input", input_, "Rows of id and labels, or - for standard input",
                     Options::Need::Required);
        options.text("--why", why_, "The reason, for the history");
    }

    void run() override {
        Project project = Project::open(file_);
        say(fmt::format("Documents changed: {}", relabelFromFile(project, input_, why_)));
    }

    Path file_;
    Path input_;
    std::string why_;
};

class Accept : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.real("--above", least_, 0, 1, "The least probability of each label (0.95)");
    }

    void run() override {
        Project project = Project::open(file_);
        const RunId run = requireRun(project).id;
        completeScores(project, {.run = run, .split = std::nullopt});
        say(fmt::format("Documents labelled by the model: {}",
                        acceptSure(project, RunPredictions(project, run), least_.value_or(0.95))));
    }

    Path file_;
    std::optional<double> least_;
};

class Merge : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.file("--input", input_, "Rows of id and labels", Options::Need::Required);
        options.list("--labels", columns_, "Columns that each hold one person's labels");
        options.text("--labeller", labeller_, "Whose labels these are");
    }

    void run() override {
        Project project = Project::open(file_);
        say(mergeLabelFile(project, input_, columns_, labeller_).summary());
    }

    Path file_;
    Path input_;
    std::vector<std::string> columns_;
    std::string labeller_;
};

const Registration<Relabel> relabelVerb("relabel", "Change labels by id, as one step of history");
const Registration<Accept> acceptVerb("accept",
                                      "Give unlabelled documents the labels that the model is sure of");
const Registration<Merge> mergeVerb("merge", "Take in other people's labels, to review where they disagree");

}  // namespace
}  // namespace taxo::cli
