#pragma once

#include "core/formats/taxonomy_layouts.h"

namespace taxo {

/// What the columns of a taxonomy's table hold.
struct TaxonomyColumns {
    static constexpr std::size_t kNone = SIZE_MAX;

    enum class Layout { Parents, Levels, Paths, Edges, ChildLists, Names };
    Layout layout = Layout::Levels;
    std::size_t id = kNone;
    std::size_t parent = kNone;
    std::size_t child = kNone;
    std::size_t path = kNone;
    /// A row's name and description are in the first of these that is filled.
    std::vector<std::size_t> names;
    std::vector<std::size_t> descriptions;
    std::vector<std::size_t> levels;
    bool levelsHoldIds = false;
};

/// By the header where it is familiar, and else by how the columns refer to each other.
TaxonomyColumns recogniseColumns(const Grid& grid, const TaxonomyOptions& options);

}  // namespace taxo
