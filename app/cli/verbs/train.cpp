#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/verb.h"
#include "core/base/error.h"
#include "core/jobs/settings.h"

namespace taxo::cli {
namespace {

struct PaperOption {
    const char* name;
    int PaperSettings::* field;
    const char* help;
    std::optional<std::int64_t> value;
};

int narrowed(std::int64_t value) {
    return static_cast<int>(std::min<std::int64_t>(value, INT_MAX));
}

void showTraining(const Json& event) {
    if (event["type"] == "note") say(event.value("message", ""));
    if (event["type"] == "epoch")
        say(fmt::format("Epoch {}: loss {:.5f}, validation F1 {:.2f} micro, {:.2f} macro, {:.1f} s",
                        event.value("epoch", 0), event.value("loss", 0.0), event.value("micro_f1", 0.0),
                        event.value("macro_f1", 0.0), event.value("seconds", 0.0)));
}

class Train : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.choice("--preset", settings_.preset, {"fast", "accurate", "paper", "local"},
                       "The kind of model; fast unless told");
        options.choice("--fusion", settings_.fusion, {"tp", "la"}, "Text propagation or label attention");
        options.choice("--structure", settings_.structure, {"gcn", "treelstm", "none"},
                       "The structure encoder");
        options.integer("--layers", layers_, 1, "Layers of the GCN");
        options.flag("--no-priors", noPriors_, "Start every edge weight at 1");
        options.flag("--no-names", noNames_, "fast, accurate: learn nothing from the nodes' names");
        options.integer("--epochs", epochs_, 1, "The most passes over the training texts");
        options.integer("--seed", seed_, 0, "The random seed");
        options.choice("--device", settings_.device, {"cpu", "cuda"},
                       "The GPU, where there is one, unless told");
        options.choice("--precision", settings_.precision, {"mixed", "float32"},
                       "Mixed, where the processor has bfloat16, unless told");
        options.text("--name", name_, "The run's name");
        options.integer("--resume", resume_, 1, "Finish this stopped run, with its own settings");
        options.flag("--estimate", estimate_, "Only print the time and memory that training would take");
        options.flag("--json", json_, "Print the run's number and summary as JSON");
        options.text("--encoder", settings_.encoder, "accurate: the sentence encoder's hub name or folder");
        options.flag("--fine-tune", settings_.fineTune, "accurate: train the encoder too");
        options.file("--word-vectors", wordVectors_, "paper: a GloVe or word2vec text file to start from");
        options.real("--learning-rate", learningRate_, 0, 1, "paper: Adam's learning rate");
        options.real("--penalty", penalty_, 0, 1000, "paper: the weight of the recursive penalty");
        options.list("--kernel-sizes", kernelSizes_, "paper: the convolutions' sizes");
        for (PaperOption& option : sizes_)
            options.integer(option.name, option.value, 1,
                            fmt::format("paper: {} ({})", option.help, PaperSettings().*option.field));
    }

    PaperSettings paperSettings() const {
        PaperSettings paper;
        for (const PaperOption& option : sizes_)
            paper.*option.field = narrowed(option.value.value_or(paper.*option.field));
        if (!wordVectors_.empty()) paper.wordVectors = std::filesystem::absolute(wordVectors_).string();
        paper.learningRate = learningRate_.value_or(paper.learningRate);
        paper.penalty = penalty_.value_or(paper.penalty);
        if (!kernelSizes_.empty()) paper.kernelSizes.clear();
        for (const std::string& size : kernelSizes_)
            paper.kernelSizes.push_back(std::strtoll(size.c_str(), nullptr, 10));
        if (paper != PaperSettings() && settings_.preset != "paper")
            fail<UsageError>(
                "Some of these options are for the paper's model. Add --preset paper, or leave them out.");
        return paper;
    }

    void run() override {
        if (layers_) settings_.layers = narrowed(*layers_);
        if (epochs_) settings_.epochs = narrowed(*epochs_);
        settings_.seed = seed_.value_or(settings_.seed);
        settings_.priors = !noPriors_;
        settings_.names = !noNames_;
        settings_.paper = paperSettings();
        Json request = {{"job", estimate_ ? "estimate" : "train"},
                        {"project", file_.string()},
                        {"settings", settings_},
                        {"name", name_}};
        if (resume_ && request["settings"] != Json(TrainSettings()))
            fail<UsageError>("A resumed run keeps its settings. Leave out the other options.");
        if (resume_) request["resume"] = *resume_;
        Json result = runWithProgress(request, showTraining);
        result.erase("type");
        result.erase("generation");
        if (json_ || estimate_) printJson(result);
        if (!estimate_)
            say(fmt::format("Trained run {} in {:.1f} s.", result.value("run", 0),
                            result["summary"].value("seconds", 0.0)));
    }

    Path file_;
    TrainSettings settings_;
    std::string name_;
    std::optional<std::int64_t> layers_, epochs_, seed_, resume_;
    bool noPriors_ = false, noNames_ = false, estimate_ = false, json_ = false;
    Path wordVectors_;
    std::optional<double> learningRate_, penalty_;
    std::vector<std::string> kernelSizes_;
    std::vector<PaperOption> sizes_{
        {"--max-words", &PaperSettings::maxWords, "the vocabulary's size"},
        {"--max-tokens", &PaperSettings::maxTokens, "tokens read of each text"},
        {"--word-width", &PaperSettings::wordWidth, "the width of a word vector"},
        {"--hidden", &PaperSettings::hidden, "the GRU's width each way"},
        {"--filters", &PaperSettings::filters, "filters of each kernel size"},
        {"--top-k", &PaperSettings::topK, "values that pooling keeps of each filter"},
        {"--node-width", &PaperSettings::nodeWidth, "the width of a node's vector with TP"},
        {"--batch-size", &PaperSettings::batchSize, "texts in a training step"},
        {"--patience", &PaperSettings::patience, "epochs without gain before stopping"}};
};

const Registration<Train> trainVerb("train", "Train a model, which becomes the current one");

}  // namespace
}  // namespace taxo::cli
