#include "core/ranker/exercises.h"

namespace taxo::ranker {

std::vector<Exercise> exercisesOf(const FirstStage& stage, const Taxonomy& taxonomy,
                                  std::span<const Example* const> examples, const at::Tensor& vectors,
                                  std::span<const float> costs) {
    std::vector<Exercise> exercises((examples.size() + FirstStage::kBatch - 1) / FirstStage::kBatch);
    const auto mark = [&](std::size_t first, shortlist::Shortlists& lists, const sparse::Reader&) {
        Exercise& exercise = exercises[first / FirstStage::kBatch];
        for (std::size_t text = 0; text < lists.textCount(); ++text) {
            const NodeSet& labels = *exercise.labels.emplace_back(&examples[first + text]->labels);
            for (const NodeIndex node : lists.nodes[text]) {
                const auto isBelow = [&](NodeIndex label) { return taxonomy.inBranch(label, node); };
                exercise.targets.push_back(std::ranges::any_of(labels, isBelow) ? 1 : 0);
                exercise.weights.push_back(costs.empty() ? 1 : costs[first + text]);
            }
        }
        exercise.lists = std::move(lists);
    };
    stage.shortlist(shortlist::textsOf(examples), vectors, mark);
    return exercises;
}

shortlist::Trial trialOf(const Scorer& scorer, std::span<const Exercise> exercises) {
    std::vector<std::vector<Scores>> batches(exercises.size());
    parallelFor(exercises.size(), [&](std::size_t at, int) {
        SerialTorch::join();
        batches[at] = scorer.scores(exercises[at].lists);
    });
    shortlist::Trial trial;
    for (std::size_t at = 0; at < exercises.size(); ++at)
        for (std::size_t text = 0; text < batches[at].size(); ++text)
            trial.add(*exercises[at].labels[text], std::move(batches[at][text]));
    return trial;
}

}  // namespace taxo::ranker
