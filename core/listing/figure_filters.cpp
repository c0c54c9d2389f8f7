#include "core/listing/figure_filters.h"

namespace taxo {

DocumentFilter filterOf(const Scope& scope, NodeId branch, DocumentFilter::Relation relation) {
    DocumentFilter filter = filterOf(scope, &DocumentFilter::branch, branch);
    filter.relation = relation;
    return filter;
}

DocumentFilter filterOf(const Scope& scope, const Slice& slice) {
    DocumentFilter filter = DocumentFilter::of(scope);
    filter.level = slice.level;
    filter.frequency = slice.frequency;
    filter.length = slice.length;
    if (slice.metadata) filter.metadata = {*slice.metadata};
    return filter;
}

DocumentFilter filterOf(const Comparison& comparison, bool fixed, std::optional<NodeId> branch) {
    DocumentFilter filter =
        filterOf(comparison.scope, &DocumentFilter::change, DocumentFilter::Change{comparison.before, fixed});
    filter.branch = branch;
    return filter;
}

}  // namespace taxo
