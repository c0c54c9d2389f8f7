#include "core/editing/proposals.h"

#include <algorithm>
#include <map>

#include "core/base/text.h"
#include "core/similar/spelling.h"
#include "core/similar/word_index.h"

namespace taxo {
namespace {

constexpr std::size_t kCandidates = 20;
constexpr float kLeastPoints = 1.0F;

std::vector<std::string> namesOf(const Taxonomy& taxonomy, const NodeSet& nodes) {
    std::vector<std::string> names;
    for (const NodeIndex node : nodes) names.push_back(taxonomy.name(node));
    return names;
}

/// Shared words alone prove little: "Paint Removers" are no "Paint". The names must be spelt nearly alike, or
/// have the same words, or the new one must be a list that has the old one's.
float nameLikeness(const std::string& old, const std::string& next) {
    constexpr float kRespelt = 0.8F;
    const float alike = likeness(spellingOf(old), spellingOf(next));
    const auto oldStems = stemsOf(old), nextStems = stemsOf(next);
    const bool isList = next.find_first_of("&,/+") != std::string::npos || nextStems.contains("and");
    const bool sameThing = oldStems == nextStems || (isList && std::ranges::includes(nextStems, oldStems));
    return alike >= kRespelt || sameThing ? alike : alike / 2;
}

class Proposer {
public:
    Proposer(const Taxonomy& old, const Taxonomy& next, NodeMatches& matches)
        : old_(old), next_(next), matches_(matches), free_(freeNodes()), index_(namesOf(next, free_)) {
        for (const Node& node : old.nodes()) ++oldNames_[folded(node.name)];
        for (const NodeIndex node : free_) freeByName_[folded(next.name(node))].push_back(node);
    }

    /// Below a parent that was guessed, the same name is no further guess.
    std::optional<NodeIndex> sameChild(NodeIndex node) const {
        const auto parent = newParent(node);
        return parent ? next_.findChild(*parent, old_.name(node)) : std::nullopt;
    }

    std::optional<NodeIndex> guess(NodeIndex node) const {
        std::map<NodeIndex, float> points = followChildren(node);
        for (const Neighbour& near : index_.nearest(old_.name(node), kCandidates)) points[free_[near.text]];
        std::optional<NodeIndex> best;
        float most = kLeastPoints;
        for (auto [candidate, sum] : points) {
            sum += namePoints(node, candidate);
            if (sum > most) best = candidate;
            most = std::max(most, sum);
        }
        return best;
    }

private:
    NodeSet freeNodes() const {
        std::vector<bool> taken(next_.size());
        for (const auto& match : matches_)
            if (match) taken[*match] = true;
        NodeSet nodes;
        for (NodeIndex node = 0; node < next_.size(); ++node)
            if (!taken[node]) nodes.push_back(node);
        return nodes;
    }

    std::optional<NodeIndex> newParent(NodeIndex node) const {
        return old_.parent(node) == kRoot ? kRoot : matches_[old_.parent(node)];
    }

    /// Points for each new node by the share of this node's children that it has.
    std::map<NodeIndex, float> followChildren(NodeIndex node) const {
        std::map<NodeIndex, float> points;
        const auto children = old_.children(node);
        const auto credit = [&](NodeIndex moved, std::size_t ways) {
            const NodeIndex parent = next_.parent(moved);
            if (std::ranges::binary_search(free_, parent))
                points[parent] += 1.5F / static_cast<float>(children.size() * ways);
        };
        for (const NodeIndex child : children) {
            const auto namesakes = freeByName_.find(folded(old_.name(child)));
            if (matches_[child])
                credit(*matches_[child], 1);
            else if (namesakes != freeByName_.end() && namesakes->second.size() <= kCandidates)
                for (const NodeIndex namesake : namesakes->second) credit(namesake, namesakes->second.size());
        }
        return points;
    }

    float namePoints(NodeIndex node, NodeIndex candidate) const {
        const std::string name = folded(old_.name(node));
        const float alike = nameLikeness(name, next_.name(candidate));
        NodeIndex home = old_.parent(node);
        while (home != kRoot && !matches_[home]) home = old_.parent(home);
        // Names such as "Other" and "Accessories" mean nothing away from their parent.
        const bool unique = oldNames_.at(name) == 1 && name == folded(next_.name(candidate)) &&
                            freeByName_.at(name).size() == 1;
        if (next_.parent(candidate) == newParent(node)) return alike + 0.45F;
        if (home != kRoot && next_.inBranch(candidate, *matches_[home])) return alike + 0.2F;
        return unique ? alike + 0.1F : alike / 2;
    }

    const Taxonomy& old_;
    const Taxonomy& next_;
    NodeMatches& matches_;
    NodeSet free_;
    WordIndex index_;
    std::unordered_map<std::string, int> oldNames_;
    std::unordered_map<std::string, NodeSet> freeByName_;
};

}  // namespace

std::vector<bool> proposeMatches(const Taxonomy& old, const Taxonomy& next, NodeMatches& matches) {
    const Proposer proposer(old, next, matches);
    std::vector<bool> guessed(old.size());
    for (NodeIndex node = 0; node < old.size(); ++node) {
        if (!matches[node]) matches[node] = proposer.sameChild(node);
        if (matches[node]) continue;
        matches[node] = proposer.guess(node);
        guessed[node] = matches[node].has_value();
    }
    return guessed;
}

}  // namespace taxo
