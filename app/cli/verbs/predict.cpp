#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/jobs/worker_client.h"

namespace taxo::cli {
namespace {

class Predict : public Verb {
    void declare(Options& options) override {
        options.file("model", source_, "A .taxo project, or a model from `export --model`");
        options.file("--input", input_, "The texts, in any corpus format; - is standard input",
                     Options::Need::Required);
        options.list("--text", textColumns_, "The columns that hold the text");
        options.text("--id", idColumn_, "The column that holds the id");
        options.text("--format", format_, "The input's format, where its name doesn't tell");
        options.text("--encoding", encoding_, "The input's encoding, if it isn't UTF-8");
        options.text("--sheet", sheet_, "A workbook's sheet");
        options.run(run_);
    }

    void run() override {
        Json request = {{"job", "predict"},         {"project", source_.string()},
                        {"input", input_.string()}, {"text", textColumns_},
                        {"id", idColumn_},          {"format", format_},
                        {"encoding", encoding_},    {"sheet", sheet_}};
        if (run_) request["run"] = *run_;
        runStreamingJob(request, [](const Json& event) {
            if (event["type"] == "note") say(event.value("message", ""));
        });
    }

    Path source_;
    Path input_;
    std::vector<std::string> textColumns_;
    std::string idColumn_;
    std::string format_;
    std::string encoding_;
    std::string sheet_;
    std::optional<RunId> run_;
};

const Registration<Predict> predictVerb("predict", "Label texts, and print a line of JSON for each");

}  // namespace
}  // namespace taxo::cli
