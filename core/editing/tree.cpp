#include "core/editing/tree.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

std::int64_t nextPosition(const Taxonomy& taxonomy, NodeIndex parent) {
    const auto siblings = taxonomy.children(parent);
    return siblings.empty() ? 0 : taxonomy.node(siblings.back()).position + 1;
}

std::string place(const Taxonomy& taxonomy, NodeIndex node) {
    return node == kRoot ? phrase("the top level") : taxonomy.path(node);
}

/// An edit of one node, with the tree as it was before.
struct NodeEdit {
    NodeEdit(Project& project, NodeId id)
        : edit(project, ""), before(project.taxonomy()), node(requireNode(*before, id)) {
        if (node == kRoot) fail("The root can't be changed. Choose a node.");
    }

    NodeIndex outsideTarget(NodeId id, std::string_view verb) const {
        const NodeIndex target = requireNode(*before, id);
        if (before->inBranch(target, node))
            fail("\"{}\" can't be {} into its own branch.", before->path(node), verb);
        return target;
    }

    void commit(std::string_view why) {
        edit.setWhy(why);
        edit.commit();
    }

    Edit edit;
    std::shared_ptr<const Taxonomy> before;
    NodeIndex node;
};

void putUnder(Edit& edit, Node node, NodeId parent, std::int64_t position) {
    node.parent = parent;
    node.position = position;
    edit.putNode(node);
}

void mergeBranch(Edit& edit, const Taxonomy& tree, NodeIndex node, NodeIndex into, NodeIndex leaving) {
    edit.removeNode(tree.id(node), tree.id(into));
    std::int64_t position = nextPosition(tree, into);
    for (const NodeIndex child : tree.children(node)) {
        const auto namesake = tree.findChild(into, tree.name(child));
        if (namesake && namesake != leaving)
            mergeBranch(edit, tree, child, *namesake, leaving);
        else
            putUnder(edit, tree.node(child), tree.id(into), position++);
    }
}

}  // namespace

NodeIndex requireNode(const Taxonomy& taxonomy, NodeId id) {
    const auto index = id == kRootId ? kRoot : taxonomy.find(id);
    if (!index) fail("That node is no longer in the taxonomy.");
    return *index;
}

std::vector<DocumentId> documentsInBranch(const Project& project, NodeId node) {
    const auto taxonomy = project.taxonomy();
    const NodeIndex branch = requireNode(*taxonomy, node);
    const auto inBranch = [&](NodeIndex label) { return taxonomy->inBranch(label, branch); };
    std::vector<DocumentId> documents;
    forEachDocument(project, Detail::WithoutText, [&](const Document& document) {
        const auto& labels = document.annotation.labels;
        if (labels && std::ranges::any_of(taxonomy->indices(*labels), inBranch))
            documents.push_back(document.id);
    });
    return documents;
}

Node newChild(const Taxonomy& taxonomy, NodeId parent, std::string_view name) {
    return {.id = freshNodeId(),
            .parent = parent,
            .name = std::string(trimmed(name)),
            .position = nextPosition(taxonomy, requireNode(taxonomy, parent))};
}

NodeId addNode(Project& project, NodeId parent, std::string_view name, std::string_view description) {
    Edit edit(project, "");
    const auto taxonomy = project.taxonomy();
    Node node = newChild(*taxonomy, parent, name);
    node.description = description;
    edit.setWhy(phrase("Add {} to {}", node.name, place(*taxonomy, requireNode(*taxonomy, parent))));
    edit.putNode(node);
    edit.commit();
    return node.id;
}

void changeNode(Project& project, NodeId node, const std::optional<std::string>& name,
                const std::optional<std::string>& description) {
    NodeEdit change(project, node);
    Node changed = change.before->node(change.node);
    if (name) changed.name = trimmed(*name);
    if (description) changed.description = *description;
    change.edit.putNode(changed);
    const std::string path = change.before->path(change.node);
    change.commit(changed.name == change.before->name(change.node)
                      ? phrase("Describe {}", path)
                      : phrase("Rename {} to {}", path, changed.name));
}

void moveNode(Project& project, NodeId node, NodeId parent) {
    NodeEdit move(project, node);
    const Taxonomy& tree = *move.before;
    const NodeIndex target = move.outsideTarget(parent, phrase("moved"));
    putUnder(move.edit, tree.node(move.node), parent, nextPosition(tree, target));
    move.commit(phrase("Move {} to {}", tree.path(move.node), place(tree, target)));
}

void mergeNode(Project& project, NodeId node, NodeId into) {
    NodeEdit merge(project, node);
    const Taxonomy& tree = *merge.before;
    const NodeIndex target = merge.outsideTarget(into, phrase("merged"));
    if (target == kRoot) fail("Choose a node to merge \"{}\" into.", tree.path(merge.node));
    mergeBranch(merge.edit, tree, merge.node, target, merge.node);
    merge.commit(phrase("Merge {} into {}", tree.path(merge.node), tree.path(target)));
}

void deleteNode(Project& project, NodeId node) {
    NodeEdit removal(project, node);
    const Taxonomy& tree = *removal.before;
    for (NodeIndex member = removal.node; member < tree.branchEnd(removal.node); ++member)
        removal.edit.removeNode(tree.id(member));
    removal.commit(phrase("Delete {}", tree.path(removal.node)));
}

}  // namespace taxo
