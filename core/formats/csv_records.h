#pragma once

#include <memory>
#include <optional>

#include "core/formats/table.h"

struct csv_parser;

namespace taxo {

/// Cuts text into records with libcsv, which holds them to RFC 4180. A cell that breaks its rules on quotes,
/// such as the query `"red wine" glass`, is taken as typed.
class CsvRecords {
public:
    /// Without a delimiter, a record is one cell.
    explicit CsvRecords(std::optional<char> delimiter);

    /// The length of the first record with its line end, or 0 if more text is needed. A blank line has no
    /// cells.
    std::size_t parse(std::string_view text, bool endOfFile, Row& row);

private:
    bool feed(std::string_view piece);
    std::string_view pieceAt(std::string_view text, std::size_t start) const;
    std::size_t feedAsTyped(std::string_view text, std::size_t start);
    void tidy(std::string_view record);

    std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
    char delimiter_;
    Row* row_ = nullptr;
    std::size_t cells_ = 0;
    bool ended_ = false;
};

}  // namespace taxo
