#include "core/engine/examples.h"

#include "core/store/documents.h"
#include "core/taxonomy/matching.h"

namespace taxo::engine {
namespace {

/// With fewer texts, a tenth tells nothing and is missed in training.
constexpr std::size_t kLeastToHoldOut = 50;
/// A prime, so that what is held out has nothing to do with cross-validation's folds.
constexpr int kHoldOutLots = 1009;

/// For each of today's nodes, itself in the other tree or else its nearest ancestor there.
std::vector<NodeIndex> nearestNodes(const Taxonomy& today, const Taxonomy& other) {
    const NodeMatches matches = matchNodes(today, other);
    std::vector<NodeIndex> nearest(today.size());
    for (NodeIndex node = 0; node < today.size(); ++node)
        nearest[node] =
            matches[node].value_or(today.parent(node) == kRoot ? kRoot : nearest[today.parent(node)]);
    return nearest;
}

}  // namespace

Examples readExamples(const Project& project, const Taxonomy& taxonomy) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const auto today = project.taxonomy();
    const std::vector<NodeIndex> nearest = nearestNodes(*today, taxonomy);
    Examples examples;
    forEachDocument(project, Detail::Whole, [&](Document& document) {
        if (document.split == Split::Test || !document.annotation.labels) return;
        NodeSet labels = today->indices(*document.annotation.labels);
        for (NodeIndex& label : labels) label = nearest[label];
        std::erase(labels, kRoot);
        Examples::Part& part = document.split == Split::Train ? examples.train : examples.val;
        part.examples.push_back({std::move(document.text), taxonomy.deepest(std::move(labels)),
                                 static_cast<float>(document.weight)});
        part.documents.push_back(document.id);
        part.isTruth.push_back(document.annotation.isTruth());
    });
    return examples;
}

void assignExamples(Examples examples, TrainingTask& task) {
    for (std::size_t i = 0; i < examples.val.examples.size(); ++i)
        if (examples.val.isTruth[i]) task.val.push_back(std::move(examples.val.examples[i]));
    task.valIsHeldOut = task.val.empty() && examples.train.examples.size() >= kLeastToHoldOut;
    for (std::size_t i = 0; i < examples.train.examples.size(); ++i) {
        Example& example = examples.train.examples[i];
        const bool heldOut = task.valIsHeldOut && examples.train.isTruth[i] &&
                             drawFold(example.text, kHoldOutLots) < kHoldOutLots / 10;
        (heldOut ? task.val : task.train).push_back(std::move(example));
    }
    if (task.valIsHeldOut && task.train.empty()) std::swap(task.train, task.val);
}

}  // namespace taxo::engine
