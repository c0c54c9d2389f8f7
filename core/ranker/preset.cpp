#include "core/ranker/preset.h"

#include <ATen/ATen.h>

#include "core/ranker/head_trainer.h"
#include "core/ranker/ranker.h"
#include "core/ranker/sentences.h"
#include "core/shortlist/lessons.h"
#include "core/shortlist/rule_choice.h"

namespace taxo::ranker {
namespace {

constexpr int kEpochs = 8;
/// The rule is chosen on at least this many texts where the folds can make up the number.
constexpr std::size_t kTextsForRule = 6000;

TrainSettings withDefaults(TrainSettings settings) {
    const bool accurate = settings.preset == "accurate";
    if (!accurate && (settings.fineTune || !settings.encoder.empty()))
        fail<UsageError>(
            "Only the preset 'accurate' has a sentence encoder. Choose it, or leave out the encoder's "
            "options.");
    if (accurate && settings.encoder.empty()) settings.encoder = encoder::kDefaultEncoder;
    if (!accurate) settings.device = "cpu";
    if (settings.fusion.empty()) settings.fusion = "la";
    if (settings.structure.empty()) settings.structure = "gcn";
    if (settings.structure == "gcn") settings.layers = settings.layers.value_or(1);
    if (!settings.fineTune) settings.epochs = settings.epochs.value_or(kEpochs);
    return settings;
}

class Training {
public:
    explicit Training(const TrainingTask& task)
        : task_(task), taxonomy_(*task.taxonomy), settings_(withDefaults(task.settings)) {}

    TrainedModel run() {
        fitFirstStage();
        const std::vector<const Example*> sample = shortlist::validationSample(task_);
        const std::vector<std::string> texts = shortlist::textsOf(sample);
        validation_ = exercisesOf(
            *stage_, taxonomy_, sample,
            sentences_ ? encode(sentences_->encoder, texts, task_.project, task_.progress) : at::Tensor());

        const SerialTorch serial;
        at::manual_seed(settings_.seed);
        Scorer scorer{task_.taxonomy, Head(settings_, stage_->inputCount(),
                                           priors(taxonomy_, statistics().counts), model::Parameters())};
        const DecisionRule rule = trainHead(scorer);
        auto encoder = sentences_ ? std::optional(sentences_->encoder) : std::nullopt;
        return {std::make_unique<Ranker>(std::move(encoder), std::move(stage_), std::move(scorer)), rule,
                settings_};
    }

private:
    const shortlist::LabelStatistics& statistics() const { return stage_->parts().statistics; }

    void fitFirstStage() {
        const shortlist::Lessons lessons(task_, settings_.names);
        const shortlist::Folds folds = shortlist::drawFolds(task_);
        if (settings_.preset == "accurate") sentences_.emplace(task_, folds);
        std::vector<sparse::NgramModel> ngrams = lessons.fitNgrams(folds.leftOut);
        for (std::size_t fold = 0; fold < folds.heldOut.size(); ++fold) {
            task_.progress(phrase("Scoring held-out texts"),
                           static_cast<double>(fold) / std::ssize(folds.heldOut));
            std::vector<const Example*> examples;
            std::vector<float> costs;
            for (const std::int64_t at : folds.heldOut[fold]) {
                examples.push_back(&task_.train[at]);
                costs.push_back(lessons.cost(at));
            }
            const at::Tensor vectors =
                sentences_ ? sentences_->examples.index_select(0, at::tensor(folds.heldOut[fold]))
                           : at::Tensor();
            const auto stage = stageOf(std::move(ngrams[fold]), folds.leftOut[fold]);
            std::ranges::move(exercisesOf(*stage, taxonomy_, examples, vectors, costs),
                              std::back_inserter(exercises_));
        }
        stage_ = stageOf(std::move(ngrams.back()), {});
    }

    std::unique_ptr<const FirstStage> stageOf(sparse::NgramModel ngrams,
                                              const sparse::LeftOut& leftOut) const {
        FirstStage::Parts parts{std::move(ngrams),
                                shortlist::LabelStatistics(taxonomy_, task_.train, leftOut), std::nullopt,
                                settings_.fusion == "la"};
        if (sentences_)
            parts.meaning.emplace(taxonomy_, task_.train, leftOut, sentences_->examples, sentences_->labels);
        return std::make_unique<const FirstStage>(taxonomy_, std::move(parts));
    }

    /// The last point of the curve is that of the finished model, with its calibration and rule.
    DecisionRule trainHead(Scorer& scorer) const {
        // With fine-tuning, the settings' epochs are the encoder's.
        const int epochs = exercises_.empty() ? 1 : settings_.fineTune ? kEpochs : *settings_.epochs;
        HeadTrainer trainer(scorer.head, exercises_, epochs, settings_.seed);
        DecisionRule rule = shortlist::usualRule(statistics());
        for (int epoch = 1; epoch <= epochs; ++epoch) {
            task_.progress(phrase("Training the head"), (epoch - 1.0) / epochs);
            const double loss = trainer.runEpoch();
            if (epoch == epochs) calibrate(scorer);
            const shortlist::Trial trial = trialOf(scorer, validation_);
            if (epoch == epochs) rule = chooseRule(scorer, trial);
            const Metrics metrics = trial.metrics(taxonomy_, rule);
            const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start_;
            task_.onEpoch({epoch, elapsed.count(), loss, metrics.microF1, metrics.macroF1});
        }
        return rule;
    }

    void calibrate(Scorer& scorer) const {
        std::vector<shortlist::Outcome> ofLeaves;
        std::vector<shortlist::Outcome> ofInnerNodes;
        for (const Exercise& exercise : validation_) {
            const std::vector<float> logits = scorer.logits(exercise.lists);
            for (std::size_t row = 0; row < logits.size(); ++row)
                (taxonomy_.isLeaf(exercise.lists.nodes.items[row]) ? ofLeaves : ofInnerNodes)
                    .push_back({logits[row], exercise.targets[row] > 0});
        }
        scorer.ofLeaves = shortlist::calibrate(ofLeaves);
        scorer.ofInnerNodes = shortlist::calibrate(ofInnerNodes);

        std::vector<shortlist::Outcome> ofLikeliest;
        const shortlist::Trial trial = trialOf(scorer, validation_);
        for (std::size_t text = 0; text < trial.scores.size(); ++text)
            if (const Score* leaf = likeliestLeaf(taxonomy_, trial.scores[text]))
                ofLikeliest.push_back({shortlist::logitOf(leaf->probability),
                                       std::ranges::binary_search(*trial.labels[text], leaf->node)});
        scorer.ofLikeliestLeaf = shortlist::calibrate(ofLikeliest);
    }

    DecisionRule chooseRule(const Scorer& scorer, shortlist::Trial trial) const {
        const std::size_t missing = kTextsForRule - std::min(kTextsForRule, trial.scores.size());
        shortlist::Trial more = trialOf(
            scorer, std::span(exercises_).first(std::min(exercises_.size(), missing / FirstStage::kBatch)));
        std::ranges::copy(more.labels, std::back_inserter(trial.labels));
        std::ranges::move(more.scores, std::back_inserter(trial.scores));
        return shortlist::chooseRule(taxonomy_, statistics(), trial);
    }

    const TrainingTask& task_;
    const Taxonomy& taxonomy_;
    TrainSettings settings_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::optional<Sentences> sentences_;
    std::unique_ptr<const FirstStage> stage_;
    std::vector<Exercise> exercises_;
    std::vector<Exercise> validation_;
};

}  // namespace

Preset preset() {
    return {[](const TrainingTask& task) { return Training(task).run(); }, Ranker::load};
}

}  // namespace taxo::ranker
