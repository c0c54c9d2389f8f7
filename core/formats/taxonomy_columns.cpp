#include "core/formats/taxonomy_columns.h"

#include <algorithm>
#include <unordered_set>

#include "core/base/text.h"
#include "core/formats/column_names.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

using Layout = TaxonomyColumns::Layout;
constexpr std::size_t kNone = TaxonomyColumns::kNone;

std::unordered_set<std::string_view> valuesOf(const Grid& grid, std::size_t column) {
    std::unordered_set<std::string_view> values;
    for (const Row& row : grid.rows)
        if (!row[column].empty()) values.insert(row[column].text);
    return values;
}

bool mostRows(const Grid& grid, const std::function<bool(const Row&)>& test) {
    return std::ranges::count_if(grid.rows, test) * 2 > std::ssize(grid.rows);
}

bool isUnique(const Grid& grid, std::size_t column) {
    return valuesOf(grid, column).size() == grid.rows.size();
}

bool holdsCodes(const Grid& grid, std::size_t column) {
    return mostRows(grid, [&](const Row& row) {
        return row[column].text.find_first_of("0123456789") != std::string::npos &&
               !contains(row[column].text, " ");
    });
}

/// In how many rows `column` holds what another row has in `target`.
std::ptrdiff_t references(const Grid& grid, std::size_t column, std::size_t target) {
    const auto values = valuesOf(grid, target);
    return std::ranges::count_if(grid.rows, [&](const Row& row) {
        return row[column].text != row[target].text && values.contains(row[column].text);
    });
}

std::size_t columnOfPaths(const Grid& grid) {
    for (std::size_t column = 0; column < grid.columns.size(); ++column)
        if (std::ranges::count_if(grid.rows,
                                  [&](const Row& row) { return contains(row[column].text, ">"); }) *
                3 >
            std::ssize(grid.rows))
            return column;
    return kNone;
}

TaxonomyColumns byHeader(const Grid& grid, const std::string& language) {
    const auto all = [&](ColumnRole role) {
        auto found = columnsFor(grid.columns, role);
        std::ranges::stable_partition(found, [&](std::size_t column) {
            return contains(folded(grid.columns[column]), "(" + folded(language));
        });
        return found;
    };
    const auto first = [&](ColumnRole role) {
        const auto found = all(role);
        return found.empty() ? kNone : found[0];
    };
    TaxonomyColumns columns{.id = first(ColumnRole::NodeId),
                            .parent = first(ColumnRole::Parent),
                            .child = first(ColumnRole::Child),
                            .path = first(ColumnRole::NodePath),
                            .names = all(ColumnRole::NodeName),
                            .descriptions = all(ColumnRole::Description),
                            .levels = levelColumns(grid.columns)};
    if (std::ranges::count(columns.levels, columns.parent) > 0) columns.levels.clear();
    std::erase_if(columns.names,
                  [&](std::size_t column) { return std::ranges::count(columns.levels, column) > 0; });
    return columns;
}

/// In the IPTC workbook each row has its code in the column of its level, in a column of codes, and a name
/// apart.
void findIdsInLevels(const Grid& grid, TaxonomyColumns& columns) {
    for (std::size_t column = 0; column < grid.columns.size() && !columns.names.empty(); ++column) {
        const auto repeatsLevel = [&](const Row& row) {
            return !row[column].empty() && std::ranges::any_of(columns.levels, [&](auto level) {
                return row[level].text == row[column].text;
            });
        };
        if (std::ranges::count(columns.levels, column) > 0 || std::ranges::count(columns.names, column) > 0 ||
            !holdsCodes(grid, column) || !mostRows(grid, repeatsLevel))
            continue;
        columns.id = column;
        columns.levelsHoldIds = true;
        return;
    }
}

bool areChildLists(const Grid& grid) {
    if (folded(grid.rows[0][0].text) == "root" && (isUnique(grid, 0) || grid.columns.size() == 2))
        return true;
    std::unordered_set<std::string_view> children;
    for (const Row& row : grid.rows)
        for (const Cell& cell : row.cells | std::views::drop(1)) children.insert(cell.text);
    const auto isChild = [&](const Row& row) { return children.contains(row[0].text); };
    return grid.columns.size() > 2 && isUnique(grid, 0) && std::ranges::any_of(grid.rows, isChild);
}

TaxonomyColumns byContent(const Grid& grid, const TaxonomyOptions& options) {
    const std::size_t width = grid.columns.size();
    const bool startsWithIds = width > 1 && holdsCodes(grid, 0) && isUnique(grid, 0);
    if (startsWithIds && width == 3)
        for (const std::size_t parent : {1, 2})
            if (references(grid, parent, 0) > 0 && references(grid, 3 - parent, 0) == 0)
                return {.layout = Layout::Parents, .id = 0, .parent = parent, .names = {3 - parent}};
    if (areChildLists(grid)) return {Layout::ChildLists};
    if (const std::size_t path = width == 1 ? 0 : columnOfPaths(grid); path != kNone)
        return {.layout = Layout::Paths,
                .id = path == 0 && width > 1 && isUnique(grid, 1) && holdsCodes(grid, 1) ? 1
                      : startsWithIds && path > 0                                        ? 0
                                                                                         : kNone,
                .path = path};
    if (width == 2 && (references(grid, 1, 0) > 0 || !options.namesFile.empty() ||
                       (holdsCodes(grid, 0) && holdsCodes(grid, 1)))) {
        const bool childFirst = isUnique(grid, 0) && !isUnique(grid, 1);
        return {.layout = Layout::Edges, .parent = childFirst ? 1U : 0U, .child = childFirst ? 0U : 1U};
    }
    if (width == 2 && startsWithIds) return {.layout = Layout::Names, .id = 0, .levels = {1}};
    TaxonomyColumns columns{.id = startsWithIds ? 0 : kNone};
    for (std::size_t column = startsWithIds ? 1 : 0; column < width; ++column)
        columns.levels.push_back(column);
    return columns;
}

}  // namespace

TaxonomyColumns recogniseColumns(const Grid& grid, const TaxonomyOptions& options) {
    if (!grid.hasHeader) return byContent(grid, options);
    TaxonomyColumns columns = byHeader(grid, options.language);
    const bool isNamed = columns.id != kNone || !columns.names.empty();
    if (columns.parent != kNone && columns.child != kNone && columns.names.empty()) {
        columns.layout = Layout::Edges;
    } else if (columns.parent != kNone && (isNamed || columns.child != kNone)) {
        columns.layout = Layout::Parents;
        if (columns.id == kNone) columns.id = columns.child;
    } else if (columns.path != kNone || (columns.levels.empty() && columnOfPaths(grid) != kNone)) {
        columns.layout = Layout::Paths;
        if (columns.path == kNone) columns.path = columnOfPaths(grid);
    } else if (!columns.levels.empty()) {
        findIdsInLevels(grid, columns);
    } else if (!columns.names.empty() &&
               1 + (columns.id != kNone) + columns.descriptions.size() == grid.columns.size()) {
        columns.layout = columns.id == 0 && grid.columns.size() == 2 ? Layout::Names : Layout::Levels;
        columns.levels = std::exchange(columns.names, {});
    } else {
        const auto descriptions = columns.descriptions;
        columns = byContent(grid, options);
        columns.descriptions = descriptions;
        std::erase_if(columns.levels,
                      [&](std::size_t column) { return std::ranges::count(descriptions, column) > 0; });
    }
    return columns;
}

}  // namespace taxo
