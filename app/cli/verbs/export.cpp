#include "core/transfer/export.h"

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/classifier/model_file.h"

namespace taxo::cli {
namespace {

class Export : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.file("--corpus", files_[ExportKind::Corpus], "The documents with today's labels");
        options.file("--predictions", files_[ExportKind::Predictions],
                     "The documents with a run's predictions");
        options.file("--taxonomy", files_[ExportKind::Taxonomy], "The taxonomy");
        options.file("--history", files_[ExportKind::History],
                     "Every edit: who, when, before, after and why");
        options.file("--model", model_, "A run's model, which predicts without the project");
        options.text("--format", format_,
                     "Such as fasttext, hiagm, label-studio or skos; else it follows the extension");
        options.choice("--split", split_, {"train", "val", "test"}, "Only the documents of this split");
        options.run(run_);
    }

    void run() override {
        std::vector<ExportRequest> requests;
        for (const auto& [kind, file] : files_)
            if (!file.empty())
                exportFormatOf(
                    requests.emplace_back(ExportRequest{kind, file, format_, parseSplit(split_), run_}));
        if (requests.empty() && model_.empty())
            fail<UsageError>(
                "Say what to export: --corpus, --predictions, --taxonomy, --history or --model.");
        const Project project = Project::open(file_);
        for (const ExportRequest& request : requests) {
            if (const auto run = runToScoreFirst(project, request))
                runWithProgress({{"job", "score"}, {"project", absolute(file_).string()}, {"run", *run}});
            const ExportReport report = exportFile(project, request, progressBar());
            say(fmt::format("{}: {} {} written.", request.file.string(), report.rows,
                            request.kind == ExportKind::Taxonomy ? "nodes" : "rows"));
            std::ranges::for_each(report.notes, say);
        }
        if (model_.empty()) return;
        exportModel(project, run_, model_);
        say(fmt::format("{}: the model is written.", model_.string()));
    }

    Path file_;
    std::map<ExportKind, Path> files_;
    Path model_;
    std::string format_;
    std::string split_;
    std::optional<RunId> run_;
};

const Registration<Export> exportVerb(
    "export", "Write labels, predictions, history, the taxonomy or a model to a file");

}  // namespace
}  // namespace taxo::cli
