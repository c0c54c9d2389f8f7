#include "core/jobs/settings.h"

#include <nlohmann/json.hpp>

namespace taxo {
namespace {

void forEachField(auto& paper, const auto& visit) {
    visit("max_words", paper.maxWords);
    visit("max_tokens", paper.maxTokens);
    visit("word_width", paper.wordWidth);
    visit("hidden", paper.hidden);
    visit("filters", paper.filters);
    visit("kernel_sizes", paper.kernelSizes);
    visit("top_k", paper.topK);
    visit("node_width", paper.nodeWidth);
    visit("word_vectors", paper.wordVectors);
    visit("batch_size", paper.batchSize);
    visit("learning_rate", paper.learningRate);
    visit("penalty", paper.penalty);
    visit("patience", paper.patience);
}

}  // namespace

std::string describe(const TrainSettings& settings) {
    std::string name = settings.preset;
    if (settings.structure == "none") return name + ", flat";
    // A retrained run has its defaults filled in, and keeps its name all the same.
    const bool usual =
        settings.preset != "paper" && settings.fusion != "tp" && settings.structure != "treelstm";
    if (!usual && !settings.fusion.empty()) name += settings.fusion == "tp" ? ", TP" : ", LA";
    if (!usual && !settings.structure.empty()) name += settings.structure == "gcn" ? ", GCN" : ", TreeLSTM";
    if (settings.layers.value_or(1) > 1) name += ", " + std::to_string(*settings.layers) + " layers";
    return settings.priors ? name : name + ", no priors";
}

void to_json(Json& json, const TrainSettings& settings) {
    json = {{"preset", settings.preset}, {"fusion", settings.fusion},   {"structure", settings.structure},
            {"seed", settings.seed},     {"priors", settings.priors},   {"names", settings.names},
            {"device", settings.device}, {"encoder", settings.encoder}, {"fine_tune", settings.fineTune}};
    if (settings.layers) json["layers"] = *settings.layers;
    if (settings.epochs) json["epochs"] = *settings.epochs;
    if (!settings.precision.empty()) json["precision"] = settings.precision;
    if (settings.preset == "paper")
        forEachField(settings.paper, [&](const char* key, const auto& field) { json["paper"][key] = field; });
}

void from_json(const Json& json, TrainSettings& settings) {
    settings = {};
    const auto take = [&](const char* key, auto& field) { field = json.value(key, field); };
    take("preset", settings.preset);
    take("fusion", settings.fusion);
    take("structure", settings.structure);
    take("seed", settings.seed);
    take("priors", settings.priors);
    take("names", settings.names);
    take("device", settings.device);
    take("encoder", settings.encoder);
    take("fine_tune", settings.fineTune);
    take("precision", settings.precision);
    if (json.contains("paper"))
        forEachField(settings.paper,
                     [&](const char* key, auto& field) { field = json["paper"].value(key, field); });
    if (json.contains("layers")) settings.layers = json["layers"].get<int>();
    if (json.contains("epochs")) settings.epochs = json["epochs"].get<int>();
}

}  // namespace taxo
