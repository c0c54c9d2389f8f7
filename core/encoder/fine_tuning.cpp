#include "core/encoder/fine_tuning.h"

#include <ATen/ATen.h>

#include <random>

#include "core/model/adam.h"

namespace taxo::encoder {
namespace {

constexpr int kEpochs = 3;
constexpr std::size_t kBatchTexts = 32;
constexpr double kLayerRate = 5e-5;
constexpr double kAnchorRate = 1e-3;
constexpr double kWarmUp = 0.1;    ///< The share of the steps over which the rate rises.
constexpr double kSharpness = 20;  ///< From cosine to logit.

struct Lesson {
    std::vector<std::int32_t> ids;
    std::vector<int64_t> anchors;
};

at::Tensor unit(const at::Tensor& rows) {
    return rows / rows.norm(2, -1, true).clamp_min(1e-12);
}

at::Tensor rowsOf(std::span<const float> values, int64_t width) {
    return at::tensor(at::ArrayRef<float>(values.data(), values.size())).view({-1, width});
}

/// Each node that labels a training text has an anchor, a learned vector that competes for the texts.
class FineTuning {
public:
    FineTuning(const Runner& runner, const TrainingTask& task)
        : runner_(runner), task_(task), network_(runner.weights(), runner.device()), head_(runner.device()) {
        for (const Example& example : task.train)
            for (const NodeIndex node : example.labels) anchorOfNode_.emplace(node, anchorOfNode_.size());
        train_ = lessonsOf(task.train);
        val_ = lessonsOf(task.val);
    }

    bool hasRivals() const { return anchorOfNode_.size() > 1; }

    /// An anchor starts at the mean of its node's own vector and those of its texts.
    void placeAnchors(const at::Tensor& texts, const at::Tensor& nodes) {
        const at::Tensor sums = at::zeros({std::ssize(anchorOfNode_), texts.size(1)});
        for (const auto& [node, anchor] : anchorOfNode_) sums[anchor] += nodes[node];
        for (int64_t text = 0; text < texts.size(0); ++text)
            for (const NodeIndex node : task_.train[text].labels) sums[anchorOfNode_.at(node)] += texts[text];
        anchors_ = head_.add("anchors", unit(sums));
    }

    Weights run() {
        at::manual_seed(task_.settings.seed);
        std::mt19937_64 random(task_.settings.seed);
        model::Adam layers(network_.parameters(), kLayerRate);
        model::Adam anchors(head_, kAnchorRate);
        const int epochs = task_.settings.epochs.value_or(kEpochs);
        Weights best = runner_.weights();
        double bestHits = hitRate();
        for (int epoch = 0; epoch < epochs; ++epoch) {
            std::ranges::shuffle(train_, random);
            for (std::size_t first = 0; first < train_.size(); first += kBatchTexts) {
                const double done = (epoch + (first + 0.5) / train_.size()) / epochs;
                task_.progress(phrase("Fine-tuning the encoder"), done);
                const double share = std::min(done / kWarmUp, (1 - done) / (1 - kWarmUp));
                layers.setRate(kLayerRate * share);
                anchors.setRate(kAnchorRate * share);
                loss(batchAt(train_, first)).backward();
                layers.step();
                anchors.step();
            }
            const double hits = hitRate();
            if (!val_.empty())
                task_.onNote(phrase(
                    "Fine-tuning, epoch {}: {:.1f}% of the validation texts are nearest to their own node.",
                    epoch + 1, 100 * hits));
            if (hits < bestHits) continue;
            bestHits = hits;
            for (const auto& [name, values] : network_.parameters().all()) best.set(name, values);
        }
        return best;
    }

private:
    std::vector<Lesson> lessonsOf(const std::vector<Example>& examples) const {
        std::vector<Lesson> lessons;
        for (const Example& example : examples) {
            Lesson lesson{runner_.subwordIds(example.text)};
            for (const NodeIndex node : example.labels)
                if (anchorOfNode_.contains(node)) lesson.anchors.push_back(anchorOfNode_.at(node));
            if (!lesson.anchors.empty()) lessons.push_back(std::move(lesson));
        }
        return lessons;
    }

    static std::span<const Lesson> batchAt(std::span<const Lesson> lessons, std::size_t first) {
        return lessons.subspan(first, std::min(kBatchTexts, lessons.size() - first));
    }

    at::Tensor logits(std::span<const Lesson> lessons, bool training) const {
        Batch batch;
        for (const Lesson& lesson : lessons) batch.add(lesson.ids);
        model::Pass pass = runner_.pass();
        pass.training = training;
        return kSharpness * at::linear(network_.vectors(batch, pass), unit(anchors_));
    }

    /// Each text's labels share a probability of one.
    at::Tensor targets(std::span<const Lesson> lessons) const {
        const at::Tensor shares = at::zeros({std::ssize(lessons), anchors_.size(0)});
        auto cells = shares.accessor<float, 2>();
        for (int64_t text = 0; text < shares.size(0); ++text)
            for (const int64_t anchor : lessons[text].anchors)
                cells[text][anchor] = 1.F / lessons[text].anchors.size();
        return shares.to(runner_.device());
    }

    at::Tensor loss(std::span<const Lesson> lessons) const {
        return at::cross_entropy_loss(logits(lessons, true), targets(lessons));
    }

    /// Zero without validation texts, so that the last epoch is kept.
    double hitRate() const {
        const at::NoGradGuard noGradients;
        double hits = 0;
        for (std::size_t first = 0; first < val_.size(); first += kBatchTexts) {
            task_.progress(phrase("Validating the encoder"), static_cast<double>(first) / val_.size());
            const auto lessons = batchAt(val_, first);
            hits += targets(lessons)
                        .gather(1, logits(lessons, false).argmax(1, true))
                        .count_nonzero()
                        .item<double>();
        }
        return hits / std::max<std::size_t>(val_.size(), 1);
    }

    const Runner& runner_;
    const TrainingTask& task_;
    Network network_;
    model::Parameters head_;
    at::Tensor anchors_;
    std::map<NodeIndex, int64_t> anchorOfNode_;
    std::vector<Lesson> train_;
    std::vector<Lesson> val_;
};

}  // namespace

Weights fineTune(const Runner& runner, const TrainingTask& task, std::span<const float> textVectors,
                 std::span<const float> nodeVectors) {
    const at::AutoGradMode withGradients(true);
    FineTuning tuning(runner, task);
    if (!tuning.hasRivals()) {
        task.onNote(phrase("The encoder wasn't fine-tuned: that takes labelled texts of two nodes or more."));
        return runner.weights();
    }
    const int64_t width = runner.weights().shape.width;
    tuning.placeAnchors(rowsOf(textVectors, width), rowsOf(nodeVectors, width));
    return tuning.run();
}

}  // namespace taxo::encoder
