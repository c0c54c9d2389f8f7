#pragma once

#include <functional>

#include "core/base/files.h"
#include "core/formats/table.h"

namespace taxo {

/// Takes a cell for each column. An empty cell is a missing value.
using RowWriter = std::function<void(std::span<const Cell> cells)>;

/// `csv`, `tsv`, `xlsx`, `jsonl`, `json` and `parquet`.
std::vector<std::string> writableTableFormats();

/// Replaces `file` in one step with the rows that `produce` writes. An empty format follows the extension.
/// TableReader reads the rows back as they were, and no text turns into a formula in a spreadsheet.
void writeTable(const Path& file, std::string format, std::span<const Column> columns,
                const std::function<void(const RowWriter&)>& produce);

/// As writeFile, and gzipped if the name ends in `.gz`.
void writeTextFile(const Path& file, const std::function<void(std::ostream&)>& write);

}  // namespace taxo
