#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/table.h"

/// What people call the columns of corpora and taxonomies.
namespace taxo {

enum class ColumnRole {
    Id,
    Text,
    Labels,
    Weight,
    Split,
    NodeId,
    NodeName,
    Parent,
    Child,
    NodePath,
    Description
};

/// Folded, and without spaces and punctuation: `Sub-Category` and `sub_category` are one name.
std::string columnKey(std::string_view name);

/// The column with this name, else with this key, else with this number from 1.
std::optional<std::size_t> findColumn(std::span<const std::string> columns, std::string_view name);

/// The columns whose names suggest the role, likeliest first. Of `Name (de)` and `Name (en)`, English leads.
std::vector<std::size_t> columnsFor(std::span<const std::string> columns, ColumnRole role);

/// Columns that are numbered, as `Tier 1`, `Tier 2`, or that narrow down, as `category`, `subcategory`.
std::vector<std::size_t> levelColumns(std::span<const std::string> columns);

/// How many of the row's cells are usual names of columns.
int countKnownNames(const Row& row);

}  // namespace taxo
