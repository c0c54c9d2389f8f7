#include "core/review/unlabelled.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/similar/spelling.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

constexpr std::size_t kCompared = 60;
constexpr float kThinNodeBias = 0.6F;

/// A tenth of the size of a ReviewItem, since most of a large project may be unlabelled.
struct Candidate {
    DocumentId document;
    double traffic;
    float score;
};

struct Doubt {
    std::size_t item;
    float size;
};

/// 1 where the two likeliest labels tie, and 0 where one is certain.
float doubtOf(const std::vector<Score>& best) {
    if (best.empty()) return 1;
    return 1 - best[0].probability + (best.size() > 1 ? best[1].probability : 0);
}

/// Sorts one node's doubts, after lowering each by how like its text is to a more doubtful one.
void spread(const Project& project, const std::vector<Candidate>& queue, std::vector<Doubt>& doubts) {
    std::ranges::stable_sort(doubts, std::greater(), &Doubt::size);
    const auto compared = std::span(doubts).first(std::min(kCompared, doubts.size()));
    std::vector<Spelling> earlier;
    for (Doubt& doubt : compared) {
        Spelling spelling = spellingOf(readDocument(project, queue[doubt.item].document).text);
        float most = 0;
        for (const Spelling& other : earlier) most = std::max(most, likeness(spelling, other));
        doubt.size *= 1 - most * most;
        earlier.push_back(std::move(spelling));
    }
    std::ranges::stable_sort(doubts, std::greater(), &Doubt::size);
}

std::string whyItTeaches(const Taxonomy& taxonomy, const std::vector<Score>& best, std::int64_t examples) {
    constexpr std::int64_t kFewExamples = 5;
    const std::string& name = taxonomy.name(best[0].node);
    if (best.size() > 1 && best[1].probability > best[0].probability / 2 && best[0].probability > 0.15F)
        return phrase("The model wavers between {} and {}", name, taxonomy.name(best[1].node));
    if (examples < kFewExamples) return phrase("{} has {} training texts so far", name, examples);
    return phrase("The model is {:.0f}% sure of {}", 100 * best[0].probability, name);
}

std::vector<Candidate> scoreUnlabelled(const Project& project, const RunPredictions* predictions,
                                       const NodeCounts& counts) {
    std::vector<Candidate> queue;
    std::map<NodeIndex, std::vector<Doubt>> doubtsByNode;
    std::unordered_set<std::uint64_t> seen;
    forEachDocument(project, Detail::Whole, [&](const Document& document) {
        if (document.annotation.labels || document.annotation.reviewed) return;
        queue.push_back({document.id, document.weight, predictions ? 0.0F : 1.0F});
        const auto prediction = predictions ? predictions->read(project, document.id) : std::nullopt;
        if (!prediction) return;
        const auto best = suggestions(predictions->labeller().taxonomy(), *prediction, 2);
        if (best.empty()) return;
        // A repeated text teaches nothing more, and a test text nothing at all.
        const bool teaches =
            document.split != Split::Test && seen.insert(stableHash(folded(document.text))).second;
        doubtsByNode[best[0].node].push_back({queue.size() - 1, doubtOf(best) * (teaches ? 1 : 0.01F)});
    });
    for (auto& [node, doubts] : doubtsByNode) {
        spread(project, queue, doubts);
        auto examples = static_cast<float>(counts.inBranch[node]);
        for (const Doubt& doubt : doubts)
            queue[doubt.item].score = doubt.size / std::pow(++examples, kThinNodeBias);
    }
    return queue;
}

}  // namespace

Labels suggestionOf(const Taxonomy& taxonomy, const Prediction& prediction) {
    if (!prediction.labels.empty()) return taxonomy.ids(prediction.labels);
    const auto best = suggestions(taxonomy, prediction, 1);
    return best.empty() ? Labels() : std::vector{taxonomy.id(best[0].node)};
}

ReviewQueue findUnlabelled(const Project& project, const RunPredictions* predictions, std::size_t most) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const auto taxonomy = project.taxonomy();
    const NodeCounts counts = countByNode(project, *taxonomy, Split::Train);
    std::vector<Candidate> candidates = scoreUnlabelled(project, predictions, counts);
    keepMostUrgent(candidates, most);

    ReviewQueue queue;
    for (const auto& [document, traffic, score] : candidates) {
        const auto prediction = predictions ? predictions->read(project, document) : std::nullopt;
        const auto best = prediction ? suggestions(*taxonomy, *prediction, 2) : std::vector<Score>();
        queue.push_back({.document = document,
                         .traffic = traffic,
                         .suggested = best.empty() ? Labels() : suggestionOf(*taxonomy, *prediction),
                         .finding = Finding::Unlabelled,
                         .score = score,
                         .reason = best.empty()
                                       ? phrase("No model has a suggestion for this text yet")
                                       : whyItTeaches(*taxonomy, best, counts.inBranch[best[0].node])});
    }
    rank(queue, Ranking::Score);
    return queue;
}

std::vector<Relabelling> sureSuggestions(const Project& project, const RunPredictions& predictions,
                                         double least) {
    std::vector<Relabelling> sure;
    forEachDocument(project, Detail::WithoutText, [&](const Document& document) {
        const auto prediction =
            document.annotation.labels ? std::nullopt : predictions.read(project, document.id);
        if (!prediction || prediction->labels.empty()) return;
        if (std::ranges::all_of(prediction->labels, [&](NodeIndex label) {
                return probabilityOf(prediction->scores, label) >= least;
            }))
            sure.push_back({document.id, predictions.labeller().taxonomy().ids(prediction->labels)});
    });
    return sure;
}

std::int64_t acceptSure(Project& project, const RunPredictions& predictions, double least) {
    return relabel(
        project, sureSuggestions(project, predictions, least),
        phrase("Accept the labels of run {} at {:g}% or more", number(predictions.run()), 100 * least),
        LabelOrigin::Model);
}

}  // namespace taxo
