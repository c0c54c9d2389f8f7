#include "core/shortlist/rule_choice.h"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"

namespace taxo::shortlist {
namespace {

constexpr std::size_t kMostValidationTexts = 10'000;
constexpr std::size_t kFewestValidationTexts = 30;
constexpr double kMacroShare = 0.5;
/// Nothing below this is ever given, so an unknown text gets no label.
constexpr float kLowest = 0.04F;
constexpr float kBestPathOnly = 1;

/// A few texts of rare nodes can put a spike into Macro-F1, so a value counts together with its neighbours.
std::size_t bestOfSmoothed(const std::vector<double>& merits) {
    std::vector<double> smoothed(merits.size());
    for (std::size_t at = 0; at < merits.size(); ++at)
        smoothed[at] =
            merits[at - (at > 0 ? 1 : 0)] + 2 * merits[at] + merits[std::min(at + 1, merits.size() - 1)];
    return std::ranges::max_element(smoothed) - smoothed.begin();
}

/// A rare node counts as much in Macro-F1 as a common one, and its F1 is lower, so a hit is worth more false
/// alarms. `rarest` is the percentage for a node without texts.
std::vector<std::uint8_t> thresholdPercents(const NodeCounts& counts, float rarest) {
    const double total = std::accumulate(counts.inBranch.begin(), counts.inBranch.end(), 1.0);
    const double halfway = kMacroShare * total / static_cast<double>(counts.inBranch.size());
    std::vector<std::uint8_t> percents;
    percents.reserve(counts.inBranch.size());
    for (const std::int64_t count : counts.inBranch)
        percents.push_back(static_cast<std::uint8_t>(100.5 - (100 - rarest) * halfway / (halfway + count)));
    return percents;
}

}  // namespace

void Trial::add(const NodeSet& right, Scores given) {
    std::erase_if(given, [](const Score& score) { return score.probability < kLowest; });
    labels.push_back(&right);
    scores.push_back(std::move(given));
}

Metrics Trial::metrics(const Taxonomy& taxonomy, const DecisionRule& rule) const {
    MetricsCounter counter(taxonomy);
    for (std::size_t text = 0; text < scores.size(); ++text)
        counter.add(*labels[text], decode(taxonomy, scores[text], rule));
    return counter.metrics();
}

DecisionRule usualRule(const LabelStatistics& statistics) {
    const bool onePath = statistics.counts.texts > 0 && statistics.companions.items.empty();
    return {.threshold = onePath ? kBestPathOnly : 0.4F, .bestPathFloor = 0.1F};
}

DecisionRule chooseRule(const Taxonomy& taxonomy, const LabelStatistics& statistics, const Trial& trial) {
    DecisionRule rule = usualRule(statistics);
    if (trial.scores.size() < kFewestValidationTexts) return rule;

    // Ties go to the earlier value.
    const auto tune = [&](const std::vector<float>& values, const auto& set) {
        std::vector<double> merits(values.size());
        parallelFor(values.size(), [&](std::size_t at, int) {
            DecisionRule candidate = rule;
            set(candidate, values[at]);
            const Metrics metrics = trial.metrics(taxonomy, candidate);
            merits[at] = metrics.microF1 + kMacroShare * metrics.macroF1;
        });
        set(rule, values[bestOfSmoothed(merits)]);
    };
    tune({100, 75, 50, 35, 20, 10}, [&](DecisionRule& changed, float rarest) {
        if (rarest < 100) changed.thresholdPercent = thresholdPercents(statistics.counts, rarest);
    });
    if (rule.threshold != kBestPathOnly) {
        const float lowest = rule.thresholdPercent.empty() ? 100 : std::ranges::min(rule.thresholdPercent);
        tune({0.8F, 0.6F, 0.55F, 0.5F, 0.45F, 0.4F, 0.35F, 0.3F, 0.25F},
             [&](DecisionRule& changed, float threshold) {
                 changed.threshold = std::max(threshold, 100 * kLowest / lowest);
             });
    }
    tune({0.1F, 0.2F, 0.3F, 0.4F, 0.5F},
         [](DecisionRule& changed, float floor) { changed.bestPathFloor = floor; });
    return rule;
}

std::vector<const Example*> validationSample(const TrainingTask& task) {
    const std::size_t count = std::min(task.val.size(), kMostValidationTexts);
    std::vector<const Example*> sample(count);
    for (std::size_t at = 0; at < count; ++at) sample[at] = &task.val[at * task.val.size() / count];
    return sample;
}

std::vector<std::string> textsOf(std::span<const Example* const> examples) {
    std::vector<std::string> texts(examples.size());
    std::ranges::transform(examples, texts.begin(), &Example::text);
    return texts;
}

}  // namespace taxo::shortlist
