#include "core/review/marked.h"

#include <algorithm>

#include "core/editing/tree.h"
#include "core/review/unlabelled.h"
#include "core/similar/similar_texts.h"

namespace taxo {
namespace {

constexpr std::size_t kCandidates = 100;
constexpr float kLeastSimilarity = 0.2F;

ReviewQueue findMarked(const Project& project, const RunPredictions* predictions, bool Annotation::* mark,
                       Finding finding, std::string_view reason) {
    ReviewQueue queue;
    forEachDocument(project, Detail::WithoutText, [&](const Document& document) {
        if (!(document.annotation.*mark)) return;
        ReviewItem& item = queue.emplace_back(itemOf(document, finding, 1));
        item.reason = reason;
        if (const auto prediction = predictions ? predictions->read(project, document.id) : std::nullopt)
            if (Labels suggested = suggestionOf(predictions->labeller().taxonomy(), *prediction))
                item.suggested = std::move(suggested);
    });
    return queue;
}

}  // namespace

ReviewQueue findDisplaced(const Project& project, const RunPredictions* predictions) {
    return findMarked(project, predictions, &Annotation::displaced, Finding::Displaced,
                      phrase("Its label's node was removed, or was matched to a new one by a guess"));
}

ReviewQueue findFlagged(const Project& project, const RunPredictions* predictions) {
    return findMarked(project, predictions, &Annotation::flagged, Finding::Flagged,
                      phrase("Someone flagged it for another look"));
}

ReviewQueue findCandidates(const Project& project, NodeId node) {
    const auto taxonomy = project.taxonomy();
    const NodeIndex index = requireNode(*taxonomy, node);
    if (index == kRoot) return {};
    const auto labelsOf = [&](const Document& document) {
        return taxonomy->indices(document.annotation.labels.value_or(std::vector<NodeId>()));
    };
    const auto isOutside = [&](const Document& document) {
        return std::ranges::none_of(labelsOf(document),
                                    [&](NodeIndex label) { return taxonomy->inBranch(label, index); });
    };
    ReviewQueue queue;
    const Node& described = taxonomy->node(index);
    for (const auto& [document, similarity] :
         similarTexts(project, described.name + " " + described.description, kCandidates, isOutside)) {
        if (similarity < kLeastSimilarity) break;
        // The new node takes the place of a label beside it, and joins those in other branches.
        NodeSet labels = labelsOf(document);
        const NodeIndex parent = taxonomy->parent(index);
        const bool hasOneLabel = labels.size() == 1;
        const bool near = std::erase_if(labels, [&](NodeIndex label) {
                              return parent == kRoot ? hasOneLabel : taxonomy->inBranch(label, parent);
                          }) > 0;
        ReviewItem& item = queue.emplace_back(
            itemOf(document, Finding::Candidate, similarity * (near || labels.empty() ? 1 : 0.7F)));
        labels.push_back(index);
        item.suggested = taxonomy->ids(taxonomy->deepest(labels));
        item.reason = phrase("Its words are like the name or description of {}", described.name);
    }
    rank(queue, Ranking::Score);
    return queue;
}

}  // namespace taxo
