#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kNeighboursTried = 20;
constexpr std::uintmax_t kNeighbourBytes = 32 << 20;

using Ids = std::set<std::string>;

Ids idsOf(std::span<const Row> rows, std::size_t columns) {
    Ids ids;
    for (const Row& row : rows)
        for (std::size_t column = 0; column < columns; ++column) ids.insert(row[column].text);
    ids.erase("");
    return ids;
}

Grid readPairs(const Path& file, const std::string& encoding = {}) {
    TableReader table(file, {.format = binaryFormatOf(file).empty() ? "csv" : "", .encoding = encoding});
    return readGrid(table);
}

/// The other half of a taxonomy in two files: the small table beside it, with the most similar name, that
/// fits.
std::optional<std::pair<Path, Grid>> findNeighbour(const Path& file,
                                                   const std::function<bool(const Grid&)>& fits) {
    std::vector<std::pair<std::ptrdiff_t, Path>> neighbours;
    const std::string name = file.filename().string();
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(fs::absolute(file).parent_path(), ignored)) {
        const std::string other = entry.path().filename().string();
        const std::string extension = extensionOf(other);
        if (other != name && (extension == "txt" || extension == "tsv" || extension == "csv") &&
            entry.is_regular_file(ignored) && entry.file_size(ignored) < kNeighbourBytes)
            neighbours.emplace_back(name.begin() - std::ranges::mismatch(name, other).in1, entry.path());
    }
    std::ranges::sort(neighbours);
    for (const auto& [likeness, neighbour] : neighbours | std::views::take(kNeighboursTried)) {
        try {
            if (Grid grid = readPairs(neighbour); grid.columns.size() == 2 && fits(grid))
                return std::pair(neighbour, std::move(grid));
        } catch (const Error&) {
            continue;  // Whatever else lies in the folder is no fault of this file.
        }
    }
    return std::nullopt;
}

void joinEdgesAndNames(std::span<const Row> edges, const Grid& names, TaxonomyDraft& draft) {
    const Ids linked = idsOf(edges, 2);
    const auto known = [&](std::size_t column) {
        return std::ranges::count_if(names.rows,
                                     [&](const Row& row) { return linked.contains(row[column].text); });
    };
    const std::size_t id = known(1) > known(0) ? 1 : 0;
    for (const Row& row : names.rows) draft[draft.withId(row[id].text, 0)].name = row[1 - id].text;
    for (const Row& edge : edges) {
        const auto parent = draft.find(edge[0].text);
        const auto child = draft.find(edge[1].text);
        const bool isTop = !parent && (edge[0].text == "-1" || folded(edge[0].text) == "root");
        if (!child || (!parent && !isTop))
            failAt(draft.file(), edge.line,
                   phrase("the names file has no id \"{}\". Add it there, or remove this line.",
                          edge[child ? 0 : 1].text));
        draft[*child].line = edge.line;
        draft.link(parent.value_or(TaxonomyDraft::kTop), *child);
    }
}

}  // namespace

void readChildLists(std::span<const Row> rows, TaxonomyDraft& draft) {
    const auto isChild = [&](const std::string& name) {
        return std::ranges::any_of(rows, [&](const Row& row) {
            return !row.cells.empty() && std::any_of(row.cells.begin() + 1, row.cells.end(),
                                                     [&](const Cell& cell) { return cell.text == name; });
        });
    };
    const auto root =
        std::ranges::find_if(rows, [](const Row& row) { return folded(row[0].text) == "root"; });
    const std::string rootName = root == rows.end() || isChild((*root)[0].text) ? "" : (*root)[0].text;
    const auto entryOf = [&](const std::string& name, std::size_t line) {
        if (name.empty() || name == rootName) return TaxonomyDraft::kTop;
        const auto index = draft.withId(name, line);
        draft[index].idIsIncidental = true;
        return index;
    };
    for (const Row& row : rows) {
        const auto parent = entryOf(row[0].text, row.line);
        for (const Cell& cell : row.cells | std::views::drop(1)) {
            if (cell.empty()) continue;
            const auto child = entryOf(cell.text, row.line);
            draft[child].line = row.line;
            draft.link(parent, child);
            // Where names repeat, an export writes whole paths in their place.
            const std::vector<std::string> names = parsePath(cell.text);
            const bool isPath =
                names.size() == 1 ||
                (parent != TaxonomyDraft::kTop && names[names.size() - 2] == parsePath(row[0].text).back());
            if (isPath) draft[child].name = names.back();
        }
    }
    for (TaxonomyDraft::Index index = 0; !rootName.empty() && index < draft.size(); ++index)
        if (draft[index].parents.empty())
            draft.warn(draft[index].line,
                       phrase("\"{}\" has no parent, so it is placed at the top.", draft[index].id));
}

std::string readEdgeList(std::span<const Row> rows, const TaxonomyOptions& options, TaxonomyDraft& draft) {
    draft.offer().takesNames = true;
    if (!options.namesFile.empty()) {
        joinEdgesAndNames(rows, readPairs(options.namesFile, options.read.encoding), draft);
        return phrase("edge list with names");
    }
    const Ids ids = idsOf(rows, 2);
    if (std::ranges::all_of(
            ids, [](const std::string& id) { return id.find_first_of("0123456789") != std::string::npos; })) {
        const auto namesThem = [&](const Grid& grid) {
            const Ids named = idsOf(grid.rows, 1);
            return named.size() == grid.rows.size() && named.size() < ids.size() * 2 &&
                   std::ranges::includes(named, ids) && !named.contains(grid.rows[0][1].text);
        };
        if (const auto names = findNeighbour(draft.file(), namesThem)) {
            draft.warn(0, phrase("its ids are named by {}, which lies beside it.",
                                 names->first.filename().string()));
            joinEdgesAndNames(rows, names->second, draft);
            return phrase("edge list with names");
        }
        if (std::ranges::all_of(ids, isDigits))
            draft.warn(0, phrase("its nodes have only numbers. Choose a file with their names (--names)."));
    }
    readChildLists(rows, draft);
    return phrase("edge list");
}

bool readEdgesBeside(const Grid& names, TaxonomyDraft& draft) {
    const Ids named = idsOf(names.rows, 1);
    const auto edges = findNeighbour(draft.file(), [&](const Grid& grid) {
        const Ids linked = idsOf(grid.rows, 2);
        return linked.size() * 2 > named.size() && std::ranges::includes(named, linked);
    });
    if (!edges) return false;
    draft.warn(
        0, phrase("its nodes are arranged by {}, which lies beside it.", edges->first.filename().string()));
    joinEdgesAndNames(edges->second.rows, names, draft);
    return true;
}

}  // namespace taxo
