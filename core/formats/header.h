#pragma once

#include <optional>

#include "core/formats/table.h"

namespace taxo {

struct HeaderHints {
    /// Column names that the user gave.
    std::span<const std::string> names;
    /// Whether a row of unfamiliar words may be a header, as it usually is in a spreadsheet.
    bool trustUnknownNames = true;
};

/// The row of a grid that names its columns, below any title. `rows` has no empty ones.
std::optional<std::size_t> findHeader(std::span<const Row> rows, const HeaderHints& hints);

/// Unique names for the header's cells. A column without a name goes by its number.
std::vector<std::string> columnNames(const Row& header);

std::size_t filledCells(const Row& row);

}  // namespace taxo
