#include <algorithm>
#include <map>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/column_names.h"
#include "core/formats/sources.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

constexpr char kNoDelimiter = '\n';
constexpr std::size_t kEnd = std::string_view::npos;

/// One record of RFC 4180, and of the files that bend it: a query such as `"red wine" glass` opens with a
/// quote and is no quoted cell. CSV libraries either refuse that or swallow the following rows.
class RecordParser {
public:
    RecordParser(std::string_view text, bool endOfFile, char delimiter)
        : text_(text), endOfFile_(endOfFile), delimiter_(delimiter) {}

    /// The record's length with its line end, or 0 if more text is needed.
    std::size_t parse(Row& row) {
        row.fault.clear();
        if (!findLineEnd()) return 0;
        const std::size_t firstLineEnd = lineEnd_;
        std::size_t count = 0;
        for (; at_ <= lineEnd_; ++at_) {
            if (count == limits::kColumns)
                return reject(row, phrase("it has more than {} cells, which is the limit.", count));
            if (count == row.cells.size()) row.cells.emplace_back();
            std::string& cell = row.cells[count++].text;
            const Quoting quoting = readQuoted(cell);
            if (quoting == Quoting::NeedsMore) return 0;
            if (quoting == Quoting::Unclosed && delimiter_ != '\t')
                return reject(
                    row, phrase("a cell opens with a quote that is never closed. Close it, or remove it."));
            if (quoting != Quoting::Quoted) readPlain(cell);
            if (cell.starts_with('\'') && looksLikeFormula(cell)) cell.erase(0, 1);
        }
        row.cells.resize(count);
        // A file with Windows line ends has them inside its cells too.
        if (lineEnd_ > firstLineEnd && text_[lineEnd_ - 1] == '\r')
            for (Cell& cell : row.cells) cell.text = replaced(cell.text, "\r\n", "\n");
        return std::min(at_, text_.size());
    }

private:
    enum class Quoting { Plain, Quoted, Unclosed, NeedsMore };

    bool findLineEnd() {
        lineEnd_ = std::min(text_.find('\n', at_), text_.size());
        return lineEnd_ < text_.size() || endOfFile_;
    }

    std::size_t reject(Row& row, std::string fault) const {
        row.reset(row.line, 1);
        row.cells[0].text = text_.substr(0, lineEnd_);
        row.fault = std::move(fault);
        return std::min(lineEnd_ + 1, text_.size());
    }

    void readPlain(std::string& cell) {
        const std::string_view rest = text_.substr(at_, lineEnd_ - at_);
        std::string_view value = rest.substr(0, rest.find(delimiter_));
        at_ += value.size();
        value = trimmed(value);
        while (value.ends_with('\0')) value.remove_suffix(1);
        cell = value;
    }

    Quoting readQuoted(std::string& cell) {
        const std::size_t open = text_.find_first_not_of(' ', at_);
        if (open >= lineEnd_ || text_[open] != '"') return Quoting::Plain;
        std::size_t close = text_.find('"', open + 1);
        while (close != kEnd && text_.substr(close, 2) == "\"\"") close = text_.find('"', close + 2);
        const std::size_t after = close == kEnd ? kEnd : text_.find_first_not_of(" \r", close + 1);
        if (after == kEnd && !endOfFile_ && text_.size() <= limits::kRecordBytes) return Quoting::NeedsMore;
        if (close == kEnd) return Quoting::Unclosed;
        if (after != kEnd && text_[after] != delimiter_ && text_[after] != '\n')
            return close < lineEnd_ ? Quoting::Plain : Quoting::Unclosed;

        cell = text_.substr(open + 1, close - open - 1);
        if (contains(cell, "\"")) cell = replaced(cell, "\"\"", "\"");
        at_ = std::min(after, text_.size());
        return at_ <= lineEnd_ || findLineEnd() ? Quoting::Quoted : Quoting::NeedsMore;
    }

    std::string_view text_;
    bool endOfFile_;
    char delimiter_;
    std::size_t at_ = 0;
    std::size_t lineEnd_ = 0;
};

/// How well a delimiter explains the start of a file: by a header that it reveals, then by even rows.
std::pair<int, double> fitOf(std::string_view head, char delimiter) {
    std::map<std::size_t, int> rowsByWidth;
    int rows = 0;
    int split = 0;
    int knownNames = 0;
    for (Row row; !head.empty() && rows < 200;) {
        head.remove_prefix(RecordParser(head, true, delimiter).parse(row));
        if (row.cells.size() == 1 && row[0].empty()) continue;
        ++rows;
        if (rows == 1 || (rows < 20 && row.cells.size() > 1))
            knownNames = std::max(knownNames, countKnownNames(row));
        if (row.cells.size() == 1) continue;
        ++rowsByWidth[row.cells.size()];
        ++split;
    }
    int even = 0;
    for (const auto& [width, count] : rowsByWidth) even = std::max(even, count);
    // Tabs are rare in text, so they count even in ragged rows.
    const double share = (delimiter == '\t' ? split : even) / std::max(1.0, 1.0 * rows);
    return {knownNames, share};
}

char recogniseDelimiter(TextInput& input) {
    const std::string_view head = input.buffered();
    if (std::string_view line; head.starts_with("sep=") && head.find('\n') < 8) {
        const char declared = head[4];
        input.readLine(line);
        return declared;
    }
    char best = kNoDelimiter;
    std::pair bestFit(fitOf(head, kNoDelimiter).first, 0.3);
    if (bestFit.first > 0) return kNoDelimiter;
    for (const char delimiter : {'\t', ',', ';', '|'}) {
        auto fit = fitOf(head, delimiter);
        if (fit.first < 2 && fit.second < 0.3) continue;
        if (fit > bestFit) std::tie(best, bestFit) = std::pair(delimiter, fit);
    }
    return best;
}

class DelimitedSource : public TextSource {
public:
    explicit DelimitedSource(std::unique_ptr<TextInput> text)
        : TextSource(std::move(text)), delimiter_(recogniseDelimiter(input())) {}

    bool next(Row& row) override {
        while (!input().buffered().empty() || !endOfFile_) {
            row.line = input().line();
            const std::size_t length = RecordParser(input().buffered(), endOfFile_, delimiter_).parse(row);
            input().consume(length);
            if (length == 0)
                endOfFile_ = !input().fill();
            else if (row.cells.size() > 1 || !isCodeFence(row[0].text))
                return true;
        }
        return false;
    }

private:
    char delimiter_;
    bool endOfFile_ = false;
};

}  // namespace

std::unique_ptr<RowSource> openDelimited(std::unique_ptr<TextInput> input) {
    return std::make_unique<DelimitedSource>(std::move(input));
}

}  // namespace taxo
