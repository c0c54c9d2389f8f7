#pragma once

#include "core/evaluation/comparison.h"
#include "core/evaluation/slices.h"
#include "core/listing/filter.h"

/// The filter that lists exactly the documents that a figure counts.
namespace taxo {

template <class Field, class Value>
DocumentFilter filterOf(const Scope& scope, Field DocumentFilter::* field, const Value& value) {
    DocumentFilter filter = DocumentFilter::of(scope);
    filter.*field = value;
    return filter;
}

DocumentFilter filterOf(const Scope& scope, NodeId branch, DocumentFilter::Relation relation);
DocumentFilter filterOf(const Scope& scope, const Slice& slice);
/// The texts that the later run fixed or else broke, in one branch or anywhere.
DocumentFilter filterOf(const Comparison& comparison, bool fixed,
                        std::optional<NodeId> branch = std::nullopt);

}  // namespace taxo
