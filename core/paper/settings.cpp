#include "core/paper/preset.h"

namespace taxo::paper {
namespace {

constexpr int kDefaultEpochs = 50;

void requireWithin(std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most))
        fail<UsageError>("The {} must be from {} to {}, not {}.", name, least, most, value);
}

}  // namespace

TrainSettings completed(TrainSettings settings) {
    if (settings.fusion.empty()) settings.fusion = "tp";
    if (settings.structure.empty()) settings.structure = "gcn";
    settings.layers = settings.structure == "gcn" ? settings.layers.value_or(1) : 1;
    settings.epochs = settings.epochs.value_or(kDefaultEpochs);
    const PaperSettings& paper = settings.paper;
    requireWithin(phrase("number of layers"), *settings.layers, 1, 64);
    requireWithin(phrase("number of epochs"), *settings.epochs, 1, 1e6);
    requireWithin(phrase("number of words"), paper.maxWords, 1, 1e7);
    requireWithin(phrase("number of tokens"), paper.maxTokens, 1, 4096);
    requireWithin(phrase("number of kernel sizes"), std::ssize(paper.kernelSizes), 1, 16);
    for (const std::int64_t size : paper.kernelSizes) requireWithin(phrase("kernel size"), size, 1, 64);
    for (const int width : {paper.wordWidth, paper.hidden, paper.filters, paper.nodeWidth})
        requireWithin(phrase("width of a layer"), width, 1, 8192);
    requireWithin(phrase("k of top-k pooling"), paper.topK, 1, 64);
    requireWithin(phrase("batch size"), paper.batchSize, 1, 8192);
    requireWithin(phrase("learning rate"), paper.learningRate, 0, 1);
    requireWithin("penalty", paper.penalty, 0, 1e3);
    requireWithin("patience", paper.patience, 1, 1e6);
    return settings;
}

}  // namespace taxo::paper
