#include "core/transfer/taxonomy_import.h"

#include "core/taxonomy/builder.h"
#include "core/taxonomy/matching.h"

namespace taxo {

Taxonomy mergedTaxonomy(const Taxonomy& today, const Taxonomy& incoming) {
    if (today.empty()) return incoming;
    const NodeMatches matches = matchNodes(incoming, today);
    TaxonomyBuilder builder(today);
    std::vector<NodeId> placed;
    for (NodeIndex index = 0; index < incoming.size(); ++index) {
        const Node& source = incoming.node(index);
        const NodeId parent = incoming.parent(index) == kRoot ? kRootId : placed[incoming.parent(index)];
        const Node* known = matches[index] ? &today.node(*matches[index]) : nullptr;
        // Two unrelated files may both count from 1, so an id alone doesn't make a node the same.
        const bool isSame = known != nullptr && (known->parent == parent || known->name == source.name);
        Node& node = isSame ? builder.child(known->parent, known->name) : builder.child(parent, source.name);
        if (node.externalId.empty() && (isSame || known == nullptr)) node.externalId = source.externalId;
        if (node.description.empty()) node.description = source.description;
        placed.push_back(node.id);
    }
    return builder.build();
}

}  // namespace taxo
