#pragma once

#include "core/formats/mapping.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo {

struct LabelRow {
    std::size_t line = 0;
    std::string key;
    std::optional<NodeSet> labels;  ///< The deepest nodes. No value: not labelled.
    std::string problem;  ///< Names a label that is unknown or ambiguous, and so is not among `labels`.
};

/// Streams the ids and labels of any corpus file, or of `-`. Fails, with the line, on a row without an id.
void forEachLabelRow(const Path& file, const Taxonomy& taxonomy,
                     const std::function<void(const LabelRow&)>& visit, const Mapping& given = {},
                     const ReadOptions& options = {});

}  // namespace taxo
