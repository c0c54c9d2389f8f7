#include "core/review/disagreements.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/base/translation.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

struct Vote {
    std::string labeller;  ///< Empty for the project's own labels.
    NodeSet nodes;         ///< With ancestors.
};

NodeSet nodesToday(const Project& project, const Taxonomy& taxonomy, std::vector<NodeId> labels) {
    for (NodeId& label : labels) label = heirOf(project, taxonomy, label).node;
    return taxonomy.withAncestors(taxonomy.indices(labels));
}

/// Visits each document that has opinions. The project's own vote comes first, if it has one.
void forEachBallot(const Project& project,
                   const std::function<void(const Document&, const std::vector<Vote>&)>& visit) {
    const auto taxonomy = project.taxonomy();
    const std::vector<Opinion> opinions = readOpinions(project);
    for (auto opinion = opinions.begin(); opinion != opinions.end();) {
        const Document document = readDocument(project, opinion->document, Detail::WithoutText);
        std::vector<Vote> votes;
        if (const Annotation& own = document.annotation; own.labels && own.origin != LabelOrigin::Model)
            votes.push_back({"", nodesToday(project, *taxonomy, *own.labels)});
        for (; opinion != opinions.end() && opinion->document == document.id; ++opinion)
            votes.push_back({opinion->labeller, nodesToday(project, *taxonomy, opinion->labels)});
        visit(document, votes);
    }
}

std::map<NodeIndex, std::int64_t> tally(const std::vector<Vote>& votes) {
    std::map<NodeIndex, std::int64_t> counts;
    for (const Vote& vote : votes)
        for (const NodeIndex node : vote.nodes) ++counts[node];
    return counts;
}

NodeSet majority(const std::vector<Vote>& votes) {
    const bool hasOwn = votes.front().labeller.empty();
    NodeSet nodes;
    for (const auto& [node, count] : tally(votes)) {
        const bool own = hasOwn && std::ranges::binary_search(votes.front().nodes, node);
        if (2 * count > std::ssize(votes) || (2 * count == std::ssize(votes) && !own)) nodes.push_back(node);
    }
    return nodes;
}

}  // namespace

std::int64_t mergeOpinions(Project& project, std::span<const Opinion> opinions, std::string_view why) {
    Edit edit(project, why, StepKind::Import);
    const auto taxonomy = project.taxonomy();
    std::map<std::pair<DocumentId, std::string>, std::vector<NodeId>> known;
    for (Opinion& opinion : readOpinions(project))
        known[{opinion.document, opinion.labeller}] = std::move(opinion.labels);
    writeOpinions(project, opinions);
    std::int64_t differing = 0;
    for (const Opinion& opinion : opinions) {
        Annotation annotation = readDocument(project, opinion.document, Detail::WithoutText).annotation;
        if (annotation.labels && nodesToday(project, *taxonomy, *annotation.labels) ==
                                     nodesToday(project, *taxonomy, opinion.labels))
            continue;
        ++differing;
        if (const auto old = known.find({opinion.document, opinion.labeller});
            old != known.end() && old->second == opinion.labels)
            continue;
        annotation.reviewed = false;
        edit.annotate(opinion.document, std::move(annotation));
    }
    edit.commit();
    return differing;
}

ReviewQueue findDisagreements(const Project& project) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const auto taxonomy = project.taxonomy();
    ReviewQueue queue;
    forEachBallot(project, [&](const Document& document, const std::vector<Vote>& votes) {
        const bool hasOwn = votes.front().labeller.empty();
        std::vector<std::string> dissent;
        for (const Vote& vote : votes)
            if (!hasOwn || vote.nodes != votes.front().nodes)
                dissent.push_back(
                    phrase("{} says {}", vote.labeller,
                           describeLabels(*taxonomy, taxonomy->ids(taxonomy->deepest(vote.nodes)))));
        if (dissent.empty() || document.annotation.reviewed) return;
        ReviewItem item = itemOf(document, Finding::Disagreement,
                                 static_cast<float>(dissent.size()) / static_cast<float>(votes.size()));
        const NodeSet agreed = majority(votes);
        // No node in common doesn't mean that the text belongs nowhere.
        if (!agreed.empty() || votes.back().nodes.empty())
            item.suggested = taxonomy->ids(taxonomy->deepest(agreed));
        for (const auto& [node, count] : tally(votes))
            if (taxonomy->isLeaf(node)) item.alternatives.push_back(taxonomy->id(node));
        item.reason = fmt::to_string(fmt::join(dissent, "\n"));
        queue.push_back(std::move(item));
    });
    rank(queue, Ranking::Score);
    return queue;
}

std::vector<NodeAgreement> agreementByNode(const Project& project) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    std::map<NodeIndex, NodeAgreement> byNode;
    double pairs = 0;
    forEachBallot(project, [&](const Document&, const std::vector<Vote>& votes) {
        const std::int64_t voters = std::ssize(votes);
        if (voters < 2) return;
        pairs += static_cast<double>(voters * (voters - 1)) / 2;
        for (const auto& [node, count] : tally(votes)) {
            byNode[node].both += count * (count - 1) / 2;
            byNode[node].onlyOne += count * (voters - count);
        }
    });
    std::vector<NodeAgreement> result;
    for (auto [node, figures] : byNode) {
        const auto given = static_cast<double>(2 * figures.both + figures.onlyOne);
        const double chance = given / (2 * pairs);
        figures.node = node;
        figures.agreement = 2 * static_cast<double>(figures.both) / given;
        figures.kappa = chance < 1 ? (figures.agreement - chance) / (1 - chance) : 1;
        result.push_back(figures);
    }
    std::ranges::stable_sort(
        result, {}, [](const NodeAgreement& node) { return std::pair(node.agreement, -node.onlyOne); });
    return result;
}

}  // namespace taxo
