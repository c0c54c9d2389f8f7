#include "core/ranker/preset.h"

#include <ATen/ATen.h>

#include "core/ranker/head_trainer.h"
#include "core/ranker/ranker.h"
#include "core/shortlist/folds.h"
#include "core/shortlist/lessons.h"
#include "core/shortlist/rule_choice.h"

namespace taxo::ranker {
namespace {

using shortlist::Shortlists;

constexpr int kEpochs = 8;

TrainSettings withDefaults(TrainSettings settings) {
    if (settings.fusion.empty()) settings.fusion = "la";
    if (settings.structure.empty()) settings.structure = "gcn";
    if (settings.structure == "gcn") settings.layers = settings.layers.value_or(1);
    settings.epochs = settings.epochs.value_or(kEpochs);
    return settings;
}

/// The examples' shortlists in batches, marked right and wrong.
std::vector<Exercise> exercisesOf(const FirstStage& stage, const Taxonomy& taxonomy,
                                  std::span<const Example* const> examples,
                                  std::span<const float> costs = {}) {
    std::vector<std::string_view> texts;
    for (const Example* example : examples) texts.emplace_back(example->text);
    std::vector<Exercise> exercises((texts.size() + FirstStage::kBatch - 1) / FirstStage::kBatch);
    stage.shortlist(texts, [&](std::size_t first, Shortlists& lists, const sparse::Reader&) {
        Exercise& exercise = exercises[first / FirstStage::kBatch];
        for (std::size_t text = 0; text < lists.textCount(); ++text) {
            for (const NodeIndex node : lists.nodes[text]) {
                const auto isBelow = [&](NodeIndex label) { return taxonomy.inBranch(label, node); };
                exercise.targets.push_back(std::ranges::any_of(examples[first + text]->labels, isBelow) ? 1
                                                                                                        : 0);
                exercise.weights.push_back(costs.empty() ? 1 : costs[first + text]);
            }
        }
        exercise.lists = std::move(lists);
    });
    return exercises;
}

class Training {
public:
    explicit Training(const TrainingTask& task)
        : task_(task), taxonomy_(*task.taxonomy), settings_(withDefaults(task.settings)) {}

    TrainedModel run() {
        fitFirstStage();
        const std::vector<const Example*> sample = shortlist::validationSample(task_);
        validation_ = exercisesOf(*stage_, taxonomy_, sample);
        for (const Example* example : sample) trial_.labels.push_back(&example->labels);

        const SerialTorch serial;
        at::manual_seed(settings_.seed);
        Scorer scorer{task_.taxonomy,
                      Head(settings_, shortlist::kNgramInputs, priors(taxonomy_, stage_->statistics().counts),
                           model::Parameters())};
        trainHead(scorer);
        calibrate(scorer);
        scoreValidation(scorer);
        const DecisionRule rule = shortlist::chooseRule(taxonomy_, stage_->statistics(), std::move(trial_));
        return {std::make_unique<Ranker>(std::move(stage_), std::move(scorer)), rule, settings_};
    }

private:
    void fitFirstStage() {
        const shortlist::Lessons lessons(task_, settings_.names);
        const shortlist::Folds folds = shortlist::drawFolds(task_);
        std::vector<sparse::NgramModel> ngrams = lessons.fitNgrams(folds.leftOut);
        const auto stageOf = [&](std::size_t model, const sparse::LeftOut& leftOut) {
            return std::make_unique<const FirstStage>(
                taxonomy_, std::move(ngrams[model]),
                shortlist::LabelStatistics(taxonomy_, task_.train, leftOut), settings_.fusion == "la");
        };
        for (std::size_t fold = 0; fold < folds.heldOut.size(); ++fold) {
            std::vector<const Example*> examples;
            std::vector<float> costs;
            for (const std::size_t at : folds.heldOut[fold]) {
                examples.push_back(&task_.train[at]);
                costs.push_back(lessons.cost(at));
            }
            std::ranges::move(exercisesOf(*stageOf(fold, folds.leftOut[fold]), taxonomy_, examples, costs),
                              std::back_inserter(exercises_));
        }
        stage_ = stageOf(ngrams.size() - 1, {});
    }

    void trainHead(const Scorer& scorer) {
        if (exercises_.empty()) return;
        HeadTrainer trainer(scorer.head, exercises_, *settings_.epochs, settings_.seed);
        for (int epoch = 1; epoch <= *settings_.epochs; ++epoch) {
            task_.progress("Training the head", (epoch - 1.0) / *settings_.epochs);
            const double loss = trainer.runEpoch();
            scoreValidation(scorer);
            const Metrics metrics = trial_.metrics(taxonomy_, shortlist::usualRule(stage_->statistics()));
            const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
            task_.onEpoch({epoch, elapsed.count(), loss, metrics.microF1, metrics.macroF1});
        }
    }

    void calibrate(Scorer& scorer) const {
        std::array<std::vector<shortlist::Outcome>, 2> outcomes;
        for (const Exercise& exercise : validation_) {
            const std::vector<float> logits = scorer.logits(exercise.lists);
            for (std::size_t row = 0; row < logits.size(); ++row)
                outcomes[taxonomy_.isLeaf(exercise.lists.nodes.items[row]) ? 0 : 1].push_back(
                    {logits[row], exercise.targets[row] > 0});
        }
        scorer.ofLeaves = shortlist::calibrate(outcomes[0]);
        scorer.ofInnerNodes = shortlist::calibrate(outcomes[1]);
    }

    void scoreValidation(const Scorer& scorer) {
        trial_.scores.resize(trial_.labels.size());
        parallelFor(validation_.size(), [&](std::size_t batch, int) {
            std::ranges::move(scorer.scores(validation_[batch].lists),
                              &trial_.scores[batch * FirstStage::kBatch]);
        });
    }

    const TrainingTask& task_;
    const Taxonomy& taxonomy_;
    TrainSettings settings_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::unique_ptr<const FirstStage> stage_;
    std::vector<Exercise> exercises_;
    std::vector<Exercise> validation_;
    shortlist::Trial trial_;
};

}  // namespace

Preset preset() {
    return {[](const TrainingTask& task) { return Training(task).run(); }, Ranker::load};
}

}  // namespace taxo::ranker
