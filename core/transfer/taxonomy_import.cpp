#include "core/transfer/taxonomy_import.h"

#include "core/taxonomy/builder.h"
#include "core/taxonomy/matching.h"
#include "core/transfer/former_names.h"

namespace taxo {

MergedTaxonomy mergedTaxonomy(const Project& project, const Taxonomy& incoming, bool restoring) {
    const auto tree = project.taxonomy();
    const Taxonomy& today = *tree;
    if (today.empty()) return {incoming};
    const NodeMatches matches = matchNodes(incoming, today);
    FormerNames formerNames(project, today);
    TaxonomyBuilder builder(today);
    std::int64_t keptEdits = 0;
    std::vector<NodeId> meant;  // Also nodes that are gone.
    std::vector<NodeId> placed;
    for (NodeIndex index = 0; index < incoming.size(); ++index) {
        const Node& source = incoming.node(index);
        const NodeId parent = incoming.parent(index) == kRoot ? kRootId : placed[incoming.parent(index)];
        const Node* known = matches[index] ? &today.node(*matches[index]) : nullptr;
        // Two unrelated files may both count from 1, so an id alone doesn't make a node the same.
        const bool isSame = known != nullptr && (known->parent == parent || known->name == source.name);
        const NodeId meantParent = incoming.parent(index) == kRoot ? kRootId : meant[incoming.parent(index)];
        if (const auto former =
                isSame || restoring ? std::nullopt : formerNames.child(meantParent, source.name)) {
            meant.push_back(*former);
            placed.push_back(formerNames.heir(*former));
            ++keptEdits;
            continue;
        }
        Node& node = isSame ? builder.child(known->parent, known->name) : builder.child(parent, source.name);
        if (node.externalId.empty() && (isSame || known == nullptr)) node.externalId = source.externalId;
        if (node.description.empty()) node.description = source.description;
        meant.push_back(node.id);
        placed.push_back(node.id);
    }
    return {builder.build(), keptEdits};
}

}  // namespace taxo
