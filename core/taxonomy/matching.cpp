#include "core/taxonomy/matching.h"

#include <map>

#include "core/base/text.h"

namespace taxo {
namespace {

std::optional<NodeIndex> findSurvivor(NodeId id, const Taxonomy& to, const Successors& successors) {
    for (std::size_t hops = 0; hops <= successors.size(); ++hops) {
        if (const auto found = to.find(id)) return found;
        const auto next = successors.find(id);
        if (next == successors.end()) break;
        id = next->second;
    }
    return std::nullopt;
}

/// An external id that was unfolded has several nodes; the one under the matched parent is the same node.
std::optional<NodeIndex> pickUnfolded(const NodeSet& candidates, const Taxonomy& to,
                                      std::optional<NodeIndex> parent) {
    for (const NodeIndex candidate : candidates)
        if (to.parent(candidate) == parent) return candidate;
    return candidates.front();
}

}  // namespace

NodeMatches matchNodes(const Taxonomy& from, const Taxonomy& to, const Successors& successors) {
    NodeMatches matches(from.size());
    bool complete = true;
    for (NodeIndex node = 0; node < from.size(); ++node) {
        matches[node] = findSurvivor(from.id(node), to, successors);
        complete = complete && matches[node];
    }
    if (complete) return matches;

    std::unordered_map<std::string_view, NodeSet> byExternalId;
    std::map<std::pair<NodeIndex, std::string>, NodeSet> byFoldedName;
    for (NodeIndex node = 0; node < to.size(); ++node) {
        if (!to.node(node).externalId.empty()) byExternalId[to.node(node).externalId].push_back(node);
        byFoldedName[{to.parent(node), folded(to.name(node))}].push_back(node);
    }
    for (NodeIndex node = 0; node < from.size(); ++node) {
        auto& match = matches[node];
        if (match) continue;
        const auto parent = from.parent(node) == kRoot ? kRoot : matches[from.parent(node)];
        if (const auto same = byExternalId.find(from.node(node).externalId); same != byExternalId.end())
            match = pickUnfolded(same->second, to, parent);
        if (!match) match = to.findPath(from.path(node));
        if (!match && parent) match = to.findChild(*parent, from.name(node));
        if (match || !parent) continue;
        const auto alike = byFoldedName.find({*parent, folded(from.name(node))});
        if (alike != byFoldedName.end() && alike->second.size() == 1) match = alike->second.front();
    }
    return matches;
}

}  // namespace taxo
