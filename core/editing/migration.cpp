#include "core/editing/migration.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/editing/proposals.h"
#include "core/store/documents.h"
#include "core/store/history.h"

namespace taxo {
namespace {

/// For each new node, the old one whose id it keeps. Other old nodes that match it are merged into it.
NodeMatches forebears(const Migration& migration) {
    const Taxonomy& old = *migration.old;
    const auto claim = [&](NodeIndex node) {
        const Node& heir = migration.next.node(*migration.matches[node]);
        const bool sameId = !heir.externalId.empty() && heir.externalId == old.node(node).externalId;
        const bool samePath = migration.next.path(*migration.matches[node]) == old.path(node);
        return std::tuple(!migration.guessed[node], sameId, samePath, migration.documents[node]);
    };
    NodeMatches result(migration.next.size());
    for (NodeIndex node = 0; node < old.size(); ++node) {
        if (!migration.matches[node]) continue;
        auto& forebear = result[*migration.matches[node]];
        if (!forebear || claim(node) > claim(*forebear)) forebear = node;
    }
    return result;
}

/// The new tree's nodes under the ids that they will have. What the new file doesn't say stays as it was.
std::vector<Node> inheritedNodes(const Migration& migration, const NodeMatches& forebear) {
    std::vector<Node> nodes = migration.next.nodes();
    for (NodeIndex index = 0; index < migration.next.size(); ++index) {
        Node& node = nodes[index];
        const NodeIndex parent = migration.next.parent(index);
        node.parent = parent == kRoot ? kRootId : nodes[parent].id;
        node.id = forebear[index] ? migration.old->id(*forebear[index]) : freshNodeId();
        if (!forebear[index]) continue;
        const Node& old = migration.old->node(*forebear[index]);
        if (node.description.empty()) node.description = old.description;
        if (node.externalId.empty()) node.externalId = old.externalId;
        // Keeping the number where the order allows it leaves unchanged nodes out of the history.
        node.position = old.position;
    }
    for (NodeIndex parent = kRoot; parent < migration.next.size(); ++parent) {
        std::int64_t least = 0;
        for (const NodeIndex child : migration.next.children(parent)) {
            nodes[child].position = forebear[child] ? std::max(least, nodes[child].position) : least;
            least = nodes[child].position + 1;
        }
    }
    return nodes;
}

std::vector<DocumentId> documentsOfGuesses(const Project& project, const Migration& migration) {
    const auto followsGuess = [&](NodeIndex label) {
        return migration.guessed[label] && migration.matches[label];
    };
    std::vector<DocumentId> documents;
    forEachDocument(project, Detail::WithoutText, [&](const Document& document) {
        const auto& labels = document.annotation.labels;
        if (labels && std::ranges::any_of(migration.old->indices(*labels), followsGuess))
            documents.push_back(document.id);
    });
    return documents;
}

}  // namespace

Migration planMigration(const Project& project, Taxonomy next) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    Migration migration{project.taxonomy(), std::move(next)};
    migration.matches = matchNodes(*migration.old, migration.next);
    migration.guessed = proposeMatches(*migration.old, migration.next, migration.matches);
    migration.documents = countByNode(project, *migration.old).inBranch;
    return migration;
}

void rejectGuesses(Migration& migration, const std::vector<bool>& rejected) {
    const NodeMatches certain = matchNodes(*migration.old, migration.next);
    std::vector<bool> unmatched(rejected.size());
    for (NodeIndex node = 0; node < migration.old->size(); ++node) {
        const NodeIndex parent = migration.old->parent(node);
        const bool orphaned = parent != kRoot && unmatched[parent] && !migration.guessed[node];
        unmatched[node] = !certain[node] && (rejected[node] || orphaned);
        if (!unmatched[node]) continue;
        migration.matches[node].reset();
        migration.guessed[node] = false;
    }
}

std::string_view kindName(NodeDifference::Kind kind) {
    constexpr std::array<std::string_view, 5> kNames{"added", "renamed", "moved", "merged", "removed"};
    return kNames.at(number(kind));
}

std::vector<NodeDifference> differences(const Migration& migration) {
    using Kind = NodeDifference::Kind;
    const Taxonomy& old = *migration.old;
    const NodeMatches forebear = forebears(migration);
    std::vector<NodeDifference> result;
    for (NodeIndex node = 0; node < migration.next.size(); ++node)
        if (!forebear[node]) result.push_back({Kind::Added, std::nullopt, node});
    for (NodeIndex node = 0; node < old.size(); ++node) {
        const auto match = migration.matches[node];
        if (!match || forebear[*match] != node) {
            result.push_back({match ? Kind::Merged : Kind::Removed, node, match});
            continue;
        }
        const auto parent = old.parent(node) == kRoot ? kRoot : migration.matches[old.parent(node)];
        if (old.name(node) != migration.next.name(*match)) result.push_back({Kind::Renamed, node, match});
        if (parent != migration.next.parent(*match)) result.push_back({Kind::Moved, node, match});
    }
    std::ranges::stable_sort(result, {}, &NodeDifference::kind);
    return result;
}

std::int64_t applyMigration(Project& project, const Migration& migration, std::string_view why) {
    Edit edit(project, why);
    const Taxonomy& old = *migration.old;
    if (project.taxonomy()->nodes() != old.nodes())
        fail("The taxonomy has changed since this migration was planned. Start it again.");
    const std::vector<DocumentId> doubtful = documentsOfGuesses(project, migration);
    const std::vector<Node> nodes = inheritedNodes(migration, forebears(migration));
    edit.putNodes(nodes);
    for (NodeIndex node = 0; node < old.size(); ++node) {
        const auto match = migration.matches[node];
        if (!match)
            edit.removeNode(old.id(node));
        else if (nodes[*match].id != old.id(node))
            edit.removeNode(old.id(node), nodes[*match].id);
    }
    for (const DocumentId id : doubtful) {
        Annotation annotation = readDocument(project, id, Detail::WithoutText).annotation;
        annotation.displaced = true;
        edit.annotate(id, std::move(annotation));
    }
    std::int64_t waiting = 0;
    if (const auto step = edit.commit())
        forEachDocumentChange(project, *step,
                              [&](const DocumentChange& change) { waiting += change.after.displaced; });
    return waiting;
}

}  // namespace taxo
