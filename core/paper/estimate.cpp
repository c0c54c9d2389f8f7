#include <ATen/ATen.h>
#include <ATen/DeviceAccelerator.h>

#include "core/base/platform.h"
#include "core/model/device.h"
#include "core/paper/paper_model.h"
#include "core/paper/preset.h"

namespace taxo::paper {
namespace {

constexpr double kProgramBytes = 250e6;
constexpr double kOptimiserBytesPerSecond = 25e9;
constexpr std::size_t kTextsSampled = 1000;

struct Texts {
    double meanTokens = 1;
    double longest = 1;
};

Texts sampleTexts(std::span<const Example> examples, int maxTokens) {
    Texts texts;
    const std::size_t count = std::min(kTextsSampled, examples.size());
    for (std::size_t i = 0; i < count; ++i) {
        const auto length =
            static_cast<double>(tokenize(examples[i * examples.size() / count].text, maxTokens).size());
        texts.meanTokens += length / static_cast<double>(count);
        texts.longest = std::max(texts.longest, length);
    }
    return texts;
}

struct Cost {
    double denseWeights = 0;
    double multiplications = 0;  ///< For one text, forward.
    double bytes = 0;
};

Cost costOf(const TrainingTask& task, const TrainSettings& settings, const Texts& texts,
            const model::Pass& pass) {
    const model::HiagmShape shape = shapeOf(settings, 0);
    const model::TextShape& text = shape.text;
    const bool flat = shape.structure == model::Structure::None;
    const bool spreads = !flat && shape.fusion == model::Fusion::Propagation;
    const bool recurs = spreads && shape.structure == model::Structure::TreeLstm;
    const double nodes = task.taxonomy->size();
    const auto features = static_cast<double>(text.features() * text.topK);
    const double states = flat ? features : nodes * shape.nodes.width;
    const double perToken =
        text.hidden * (6.0 * (text.wordWidth + text.hidden) +
                       2.0 * text.filters * std::reduce(text.kernelSizes.begin(), text.kernelSizes.end()));

    Cost cost{states * (nodes + (spreads ? features : 0))};
    cost.multiplications = cost.denseWeights +
                           texts.meanTokens * (perToken + (flat || spreads ? 0 : 2 * states)) +
                           (recurs ? 6.0 * shape.nodes.width * states : 0);
    // Weights, Adam's two moments and the best epoch's copy; libtorch's operators add gradients and the
    // penalty's.
    const double words =
        std::min<double>(settings.paper.maxWords, 30 * std::sqrt(texts.meanTokens * std::ssize(task.train)));
    const double weights = cost.denseWeights * (pass.fused ? 4 : 8) + words * text.wordWidth * 4;
    const double stateCopies = recurs ? 30 : (pass.fused ? 3.0 : 10.0) * (shape.nodes.layers + 1);
    const double perText =
        states * stateCopies + texts.longest * (4.0 * text.wordWidth + 30.0 * text.hidden +
                                                4 * (flat || spreads ? 0 : nodes + features));
    cost.bytes = kProgramBytes + sizeof(float) * (weights + perText * settings.paper.batchSize);
    return cost;
}

/// Times a product like those of training, the fastest of a few.
double multiplicationsPerSecond(const model::Pass& pass) {
    const at::NoGradGuard noGradients;
    const model::NodeLinear layer{at::ones({16, 300, 300}), at::ones({16, 300})};
    const at::Tensor input = at::ones({64, 300});
    std::chrono::duration<double> best(1);
    for (int attempt = 0; attempt < 4; ++attempt) {
        const auto start = std::chrono::steady_clock::now();
        layer.spread(input, pass);
        best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
    }
    return static_cast<double>(input.size(0) * layer.weight.numel()) / best.count();
}

std::string advice(const TrainingTask& task, TrainSettings settings, const Texts& texts,
                   const model::Pass& pass, double available) {
    const auto fits = [&] { return costOf(task, settings, texts, pass).bytes <= available; };
    const bool attends = settings.fusion == "la";
    int& width = attends ? settings.paper.filters : settings.paper.nodeWidth;
    while (settings.structure != "none" && (width = width / 4 * 2) >= 8)
        if (fits())
            return phrase("--{} {} would fit, and so would --preset fast", attends ? "filters" : "node-width",
                          width);
    settings.structure = "none";
    settings.paper = task.settings.paper;
    return fits() ? phrase("--structure none would fit, and so would --preset fast")
                  : phrase("--preset fast needs far less");
}

}  // namespace

TrainingCost estimate(const TrainingTask& task) {
    const TrainSettings settings = completed(task.settings);
    const at::Device device = model::chooseDevice(settings.device);
    const model::Pass pass = model::fastestPass(device, settings);
    const Texts texts = sampleTexts(task.train, settings.paper.maxTokens);
    const Cost cost = costOf(task, settings, texts, pass);

    TrainingCost result{.bytes = static_cast<std::uint64_t>(std::min(cost.bytes, 1e19))};
    if (device.is_cpu()) {
        const auto passes = static_cast<double>(3 * task.train.size() + task.val.size());
        const double steps = std::ceil(static_cast<double>(task.train.size()) / settings.paper.batchSize);
        result.seconds =
            *settings.epochs * (1.4 * passes * cost.multiplications / multiplicationsPerSecond(pass) +
                                steps * cost.denseWeights * 24 / kOptimiserBytesPerSecond);
    }
    const auto available = static_cast<double>(device.is_cpu() ? platform::availableMemoryBytes()
                                                               : at::accelerator::getMemoryInfo(0).first);
    if (cost.bytes > available)
        result.refusal = phrase(
            "For {} nodes, the paper's model has {:.0f} million weights and needs about {:.1f} GB, but "
            "{:.1f} GB are free. {}.",
            task.taxonomy->size(), cost.denseWeights / 1e6, cost.bytes / 1e9, available / 1e9,
            advice(task, settings, texts, pass, available));
    return result;
}

}  // namespace taxo::paper
