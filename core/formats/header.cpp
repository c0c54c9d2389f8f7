#include "core/formats/header.h"

#include <algorithm>
#include <set>

#include "core/formats/column_names.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

constexpr std::size_t kMaxTitleRows = 30;

int nameScore(const Row& row, std::span<const std::string> wanted) {
    int score = countKnownNames(row);
    for (const std::string& name : wanted) {
        const auto isNamed = [key = columnKey(name)](const Cell& cell) {
            return columnKey(cell.text) == key;
        };
        if (!isDigits(name) && std::ranges::any_of(row.cells, isNamed)) score += 2;
    }
    return score;
}

/// A row of data gives itself away by a number, a path, a long text, or a value that its column repeats.
bool looksLikeData(std::span<const Row> rows, std::size_t candidate) {
    const Row& row = rows[candidate];
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
        const std::string& text = row[column].text;
        if (text.empty()) continue;
        if (text.size() > 80 || parseNumber(text) || text.find_first_of(">\\") != std::string::npos)
            return true;
        if (std::ranges::any_of(rows.subspan(candidate + 1),
                                [&](const Row& below) { return below[column].text == text; }))
            return true;
    }
    return false;
}

/// Whether the rows above could be a title: they are narrower, or an empty row sets them apart.
bool followsTitle(std::span<const Row> rows, std::size_t candidate) {
    if (candidate == 0 || rows[candidate].line > rows[candidate - 1].line + 1) return true;
    const std::size_t width = filledCells(rows[candidate]);
    return std::ranges::all_of(rows.first(candidate),
                               [&](const Row& above) { return filledCells(above) < width; });
}

}  // namespace

std::size_t filledCells(const Row& row) {
    return row.cells.size() - std::ranges::count_if(row.cells, &Cell::empty);
}

std::optional<std::size_t> findHeader(std::span<const Row> rows, const HeaderHints& hints) {
    const std::size_t candidates = std::min(rows.size(), kMaxTitleRows);
    std::optional<std::size_t> best;
    int bestScore = 0;
    for (std::size_t i = 0; i < candidates; ++i) {
        const int score = nameScore(rows[i], hints.names);
        if (score <= bestScore) continue;
        // Once there is a header, only a row with nothing of data about it takes its place.
        const bool plausible =
            best        ? !looksLikeData(rows, i) && (bestScore < 2 || i == *best + 1)
            : score > 1 ? i == 0 || followsTitle(rows, i) || !looksLikeData(rows, i)
                        : followsTitle(rows, i) && (filledCells(rows[i]) == 1 || !looksLikeData(rows, i));
        if (plausible && (!best || score > 1)) std::tie(best, bestScore) = std::pair(i, score);
    }
    if (best || !hints.trustUnknownNames) return best;

    std::size_t widest = 0;
    for (const Row& row : rows.first(candidates)) widest = std::max(widest, filledCells(row));
    for (std::size_t i = 0; i < candidates && widest > 1; ++i)
        if (filledCells(rows[i]) > 1 && filledCells(rows[i]) * 2 > widest)
            return looksLikeData(rows, i) ? std::nullopt : std::optional(i);
    return std::nullopt;
}

std::vector<std::string> columnNames(const Row& header) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const Cell& cell : header.cells) {
        const std::string number = std::to_string(names.size() + 1);
        std::string name = onOneLine(cell.text);
        if (name.empty()) name = number;
        while (!taken.insert(name).second) name += " " + number;
        names.push_back(std::move(name));
    }
    return names;
}

}  // namespace taxo
