#include <algorithm>
#include <map>

#include "core/formats/column_names.h"
#include "core/formats/csv_records.h"
#include "core/formats/sources.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// How well a delimiter explains the start of a file: by a header that it reveals, then by even rows.
std::pair<int, double> fitOf(std::string_view head, std::optional<char> delimiter) {
    CsvRecords records(delimiter);
    std::map<std::size_t, int> rowsByWidth;
    int rows = 0;
    int split = 0;
    int knownNames = 0;
    for (Row row; !head.empty() && rows < 200;) {
        head.remove_prefix(records.parse(head, true, row));
        if (row.cells.size() <= 1 && row[0].empty()) continue;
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

std::optional<char> recogniseDelimiter(TextInput& input) {
    const std::string_view head = input.buffered();
    if (std::string_view line;
        head.starts_with("sep=") && head.find('\n') < 8 && contains(",;\t|: ~^", head.substr(4, 1))) {
        const char declared = head[4];
        input.readLine(line);
        return declared;
    }
    std::optional<char> best;
    std::pair bestFit(fitOf(head, std::nullopt).first, 0.3);
    // A first line such as `query` heads a single column, unless it is the title of a table.
    const bool opensWithName = bestFit.first > 0;
    for (const char delimiter : {'\t', ',', ';', '|'}) {
        auto fit = fitOf(head, delimiter);
        if (opensWithName ? fit.first < 2 || fit.second <= 0.5 : fit.first < 2 && fit.second < 0.3) continue;
        if (fit > bestFit) std::tie(best, bestFit) = std::pair(delimiter, fit);
    }
    return best;
}

class DelimitedSource : public TextSource {
public:
    explicit DelimitedSource(std::unique_ptr<TextInput> text)
        : TextSource(std::move(text)), records_(recogniseDelimiter(input())) {}

    bool next(Row& row) override {
        while (!input().buffered().empty() || !endOfFile_) {
            row.line = input().line();
            const std::size_t length = records_.parse(input().buffered(), endOfFile_, row);
            input().consume(length);
            if (length == 0)
                endOfFile_ = !input().fill();
            else if (row.cells.size() > 1 || !isCodeFence(row[0].text))
                return true;
        }
        return false;
    }

private:
    CsvRecords records_;
    bool endOfFile_ = false;
};

}  // namespace

std::unique_ptr<RowSource> openDelimited(std::unique_ptr<TextInput> input) {
    return std::make_unique<DelimitedSource>(std::move(input));
}

}  // namespace taxo
