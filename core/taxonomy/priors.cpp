#include "core/taxonomy/priors.h"

namespace taxo {

void NodeCounts::add(const Taxonomy& taxonomy, std::span<const NodeIndex> labels) {
    ++texts;
    for (const NodeIndex node : taxonomy.withAncestors(labels)) ++inBranch[node];
}

std::vector<float> priors(const Taxonomy& taxonomy, const NodeCounts& counts) {
    std::vector<float> result(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const NodeIndex parent = taxonomy.parent(node);
        const std::int64_t above = parent == kRoot ? counts.texts : counts.inBranch[parent];
        result[node] = above > 0 ? static_cast<float>(counts.inBranch[node]) / static_cast<float>(above)
                                 : 1.0F / static_cast<float>(taxonomy.children(parent).size());
    }
    return result;
}

}  // namespace taxo
