#include <ATen/ATen.h>

#include "core/base/hash.h"
#include "core/classifier/validation.h"
#include "core/model/device.h"
#include "core/paper/preset.h"
#include "core/paper/starting_model.h"

namespace taxo::paper {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t kBatchesPerPool = 16;
constexpr std::int64_t kWarmUpSteps = 300;  ///< F1 hardly moves before, which is many epochs of a small set.
constexpr double kCheckpointBytesPerSecond = 5e6;  ///< Keeps saving to a few percent of the time.

double secondsSince(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

struct Validated {
    int epoch = 0;
    DecisionRule rule;
    Metrics metrics{-1, -1};

    double merit() const { return metrics.microF1 + metrics.macroF1; }
};

class Trainer {
public:
    Trainer(const TrainingTask& task, const TrainSettings& settings, PaperModel& model)
        : task_(task),
          settings_(settings),
          model_(model),
          adam_(model.network().parameters(), settings.paper.learningRate),
          train_(model.vocabulary().encode(textsOf(task.train))),
          val_(model.vocabulary().encode(textsOf(task.val))),
          wordCounts_(model.vocabulary().words().size()) {
        for (const WordIds& text : train_)
            for (const int id : text) ++wordCounts_[id];
    }

    /// Leaves the model with the best epoch's weights, and returns the rule that suits them.
    DecisionRule run(int epochsDone) {
        const auto start = Clock::now();
        if (epochsDone > 0) keep(validate(epochsDone));
        for (int epoch = epochsDone + 1; epoch <= *settings_.epochs && !hasStalled(epoch); ++epoch) {
            const double loss = learnEpoch(epoch);
            const Validated now = validate(epoch);
            if (now.merit() >= best_.merit()) {
                keep(now);
                if (epoch < *settings_.epochs) checkpoint(epoch);
            }
            task_.onEpoch({epoch, secondsSince(start), loss, now.metrics.microF1, now.metrics.macroF1});
        }
        model_.network().parameters().restore(bestWeights_);
        return best_.rule;
    }

private:
    bool hasStalled(int nextEpoch) const {
        const std::int64_t steps = (nextEpoch - 1) * std::ssize(train_) / settings_.paper.batchSize;
        return steps >= kWarmUpSteps && nextEpoch - best_.epoch > settings_.paper.patience;
    }

    /// Shuffled. Where texts get padded, neighbours are also of like length.
    std::vector<std::vector<std::size_t>> drawBatches() {
        std::vector<std::size_t> order(train_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, random_);
        const std::size_t size = settings_.paper.batchSize;
        const auto part = [&](std::size_t first, std::size_t count) {
            return std::span(order).subspan(first, std::min(count, order.size() - first));
        };
        if (!model_.pass().fused || settings_.fusion == "la")
            for (std::size_t first = 0; first < order.size(); first += size * kBatchesPerPool)
                std::ranges::stable_sort(part(first, size * kBatchesPerPool), {},
                                         [&](std::size_t row) { return train_[row].size(); });
        std::vector<std::vector<std::size_t>> batches;
        for (std::size_t first = 0; first < order.size(); first += size)
            batches.emplace_back(part(first, size).begin(), part(first, size).end());
        std::ranges::shuffle(batches, random_);
        return batches;
    }

    double learnBatch(std::span<const std::size_t> rows) {
        model::TokenBatch batch;
        const at::Tensor targets = at::zeros({std::ssize(rows), task_.taxonomy->size()});
        auto cells = targets.accessor<float, 2>();
        for (const std::size_t row : rows) {
            for (const NodeIndex node : task_.taxonomy->withAncestors(task_.train[row].labels))
                cells[batch.texts()][node] = 1;
            batch.add(train_[row]);
        }
        // Words that occur once sometimes stand in for unknown ones, whose vector would otherwise never be
        // trained.
        for (int64_t& id : batch.ids)
            if (wordCounts_[id] == 1 && random_() % 4 == 0) id = model_.vocabulary().unknown();
        model::Pass pass = model_.pass();
        pass.training = true;
        return model_.network().learn(batch, targets.to(model_.network().parameters().device()),
                                      settings_.paper.penalty, pass, adam_);
    }

    double learnEpoch(int epoch) {
        random_.seed(mixBits(settings_.seed) + epoch);
        at::manual_seed(random_());
        const auto batches = drawBatches();
        const std::string stage = phrase("Epoch {} of {}", epoch, *settings_.epochs);
        double total = 0;
        for (std::size_t i = 0; i < batches.size(); ++i) {
            task_.progress(stage,
                           (epoch - 1 + static_cast<double>(i) / std::ssize(batches)) / *settings_.epochs);
            total += learnBatch(batches[i]) * std::ssize(batches[i]);
            if (!std::isfinite(total))
                fail("Training diverged in epoch {}. Choose a lower learning rate.", epoch);
        }
        return total / std::ssize(train_);
    }

    /// The paper's rule is tried first, and stays unless another beats it.
    Validated validate(int epoch) const {
        const std::vector<Scores> scores = model_.score(val_);
        Validated result{epoch};
        for (const float threshold : {0.5F, 0.3F, 0.4F, 0.7F})
            for (const float floor : {threshold, 0.2F, 0.1F, 0.05F, 0.02F}) {
                const DecisionRule rule{threshold, floor};
                const Validated tried{epoch, rule,
                                      validationMetrics(*task_.taxonomy, task_.val, scores, rule)};
                if (tried.merit() > result.merit()) result = tried;
            }
        return result;
    }

    void keep(const Validated& validated) {
        best_ = validated;
        model_.network().parameters().copyTo(bestWeights_);
    }

    void checkpoint(int epoch) {
        double bytes = 0;
        for (const auto& [name, weight] : bestWeights_) bytes += static_cast<double>(weight.nbytes());
        if (!task_.onCheckpoint || secondsSince(lastCheckpoint_) < bytes / kCheckpointBytesPerSecond) return;
        TensorFile file;
        model_.save(file);
        file.metadata["epoch"] = std::to_string(epoch);
        task_.onCheckpoint(file);
        lastCheckpoint_ = Clock::now();
    }

    const TrainingTask& task_;
    const TrainSettings& settings_;
    PaperModel& model_;
    model::Adam adam_;
    std::vector<WordIds> train_;
    std::vector<WordIds> val_;
    std::vector<std::int64_t> wordCounts_;
    std::mt19937_64 random_;
    Validated best_;
    model::Tensors bestWeights_;
    Clock::time_point lastCheckpoint_ = Clock::now();
};

}  // namespace

TrainedModel train(const TrainingTask& task) {
    if (task.train.empty())
        fail("The paper's model needs labelled training texts. Label some, or choose the preset `fast`.");
    TrainSettings settings = completed(task.settings);
    const at::Device device = model::chooseDevice(settings.device);
    at::manual_seed(settings.seed);
    if (task.checkpoint)
        settings.paper.wordWidth = static_cast<int>(task.checkpoint->tensor("words").shape.at(1));
    auto model = task.checkpoint ? PaperModel::load(*task.checkpoint, task.taxonomy, settings, device)
                                 : startingModel(task, settings, device);
    const DecisionRule rule =
        Trainer(task, settings, *model)
            .run(task.checkpoint ? std::stoi(task.checkpoint->metadata.at("epoch")) : 0);
    return {std::move(model), rule, settings};
}

}  // namespace taxo::paper
