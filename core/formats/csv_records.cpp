#include "core/formats/csv_records.h"

#include <csv.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// UTF-8 has neither byte, so they switch the delimiter and the quote off.
constexpr char kNoDelimiter = '\xFF';
constexpr unsigned char kNoQuote = 0xFE;

std::size_t rejectUpToLineEnd(std::string_view text, std::size_t at, Row& row, std::string fault) {
    const std::size_t lineEnd = std::min(text.find('\n', at), text.size());
    row.reset(row.line, 1);
    row.cells[0].text = text.substr(0, lineEnd);
    row.fault = std::move(fault);
    return std::min(lineEnd + 1, text.size());
}

}  // namespace

CsvRecords::CsvRecords(std::optional<char> delimiter)
    : parser_(new csv_parser,
              [](csv_parser* parser) {
                  csv_free(parser);
                  delete parser;
              }),
      delimiter_(delimiter.value_or(kNoDelimiter)) {
    csv_init(parser_.get(), CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(parser_.get(), delimiter_);
    csv_set_blk_size(parser_.get(), 256 << 10);
    csv_set_term_func(parser_.get(), [](unsigned char byte) -> int { return byte == '\n'; });
    csv_set_space_func(parser_.get(),
                       [](unsigned char byte) -> int { return byte == ' ' || byte == '\r' || byte == 0; });
}

bool CsvRecords::feed(std::string_view piece) {
    const auto onCell = [](void* bytes, std::size_t size, void* state) {
        auto& self = *static_cast<CsvRecords*>(state);
        if (self.cells_ == self.row_->cells.size()) self.row_->cells.emplace_back();
        self.row_->cells[self.cells_++].text.assign(static_cast<const char*>(bytes), size);
    };
    const auto onEnd = [](int, void* state) { static_cast<CsvRecords*>(state)->ended_ = true; };
    csv_parse(parser_.get(), piece.data(), piece.size(), onCell, onEnd, this);
    if (csv_error(parser_.get()) == CSV_ENOMEM) throw std::bad_alloc();
    return csv_error(parser_.get()) == CSV_SUCCESS;
}

/// Up to the next place where a cell may end, so that the start of a cell that is refused is known.
std::string_view CsvRecords::pieceAt(std::string_view text, std::size_t start) const {
    const auto* end = std::find_if(text.begin() + start, text.end(),
                                   [this](char byte) { return byte == delimiter_ || byte == '\n'; });
    return text.substr(start, end - text.begin() - start + 1);
}

std::size_t CsvRecords::feedAsTyped(std::string_view text, std::size_t start) {
    const std::string_view piece = pieceAt(text, start);
    csv_fini(parser_.get(), nullptr, nullptr, nullptr);
    csv_set_quote(parser_.get(), kNoQuote);
    feed(piece);
    csv_set_quote(parser_.get(), CSV_QUOTE);
    return start + piece.size();
}

std::size_t CsvRecords::parse(std::string_view text, bool endOfFile, Row& row) {
    std::tie(row_, cells_, ended_) = std::tuple(&row, 0, false);
    row.fault.clear();
    csv_fini(parser_.get(), nullptr, nullptr, nullptr);
    std::size_t at = 0;
    for (std::size_t cellStart = 0; !ended_;) {
        const std::size_t cellsBefore = cells_;
        std::string_view piece = pieceAt(text, at);
        if (!endOfFile && !piece.ends_with('\n') && !piece.ends_with(delimiter_)) {
            if (text.size() <= limits::kRecordBytes || at == cellStart) return 0;
            piece = {};
        }
        // The last line may lack its line end. If that ends no record, a quote is still open.
        const bool isSound = piece.empty() ? feed("\n") && ended_ : feed(piece);
        const std::string_view cell = text.substr(cellStart, at + piece.size() - cellStart);
        // Between tabs, quotes are more often text than quoting.
        if (!isSound && delimiter_ != '\t' &&
            (piece.empty() || contains(cell.substr(0, at - cellStart), "\n")))
            return rejectUpToLineEnd(
                text, cellStart, row,
                phrase("a cell opens with a quote that is never closed. Close it, or remove it."));
        at = isSound ? at + piece.size() : feedAsTyped(text, cellStart);
        if (cells_ == cellsBefore) continue;
        cellStart = at;
        if (std::string& value = row.cells[cells_ - 1].text; !contains(cell, "\""))
            if (const auto bare = trimmed(value); bare.size() < value.size()) value = std::string(bare);
        if (cells_ > limits::kColumns)
            return rejectUpToLineEnd(
                text, at - 1, row,
                phrase("it has more than {} cells, which is the limit.", limits::kColumns));
    }
    tidy(text.substr(0, at));
    return at;
}

void CsvRecords::tidy(std::string_view record) {
    row_->cells.resize(cells_);
    // A file with Windows line ends has them inside its cells too.
    const bool hasWindowsBreaks = record.ends_with("\r\n") && record.find('\n') + 1 < record.size();
    for (Cell& cell : row_->cells) {
        if (hasWindowsBreaks) cell.text = replaced(cell.text, "\r\n", "\n");
        if (cell.text.starts_with('\'') && looksLikeFormula(cell.text)) cell.text.erase(0, 1);
    }
}

}  // namespace taxo
