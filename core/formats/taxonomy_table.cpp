#include <algorithm>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/corpus_reader.h"
#include "core/formats/taxonomy_columns.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

using Index = TaxonomyDraft::Index;
using Layout = TaxonomyColumns::Layout;

std::string firstFilled(const Row& row, std::span<const std::size_t> columns) {
    for (const std::size_t column : columns)
        if (!row[column].empty()) return row[column].text;
    return {};
}

class TableLayouts {
public:
    TableLayouts(const Grid& grid, const TaxonomyColumns& columns, TaxonomyDraft& draft)
        : grid_(grid), columns_(columns), draft_(draft) {}

    void readParents() {
        std::vector<Index> entries;
        for (const Row& row : grid_.rows) {
            const Index entry = entries.emplace_back(addEntry(row));
            byName_[folded(draft_[entry].name)].push_back(entry);
            byLevels_.try_emplace(filledLevels(row), entry);
            listsTopLevel_ = listsTopLevel_ || row[columns_.parent].empty();
        }
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Cell& cell = grid_.rows[i][columns_.parent];
            for (const std::string& parent : cell.isList() ? cell.items : std::vector{cell.text})
                linkParent(grid_.rows[i], entries[i], parent);
        }
    }

    void readLevels() {
        std::vector<std::string> path(columns_.levels.size());
        std::map<std::string, std::string> namesOfIds;
        for (const Row& row : grid_.rows)
            if (columns_.levelsHoldIds) namesOfIds[row[columns_.id].text] = firstFilled(row, columns_.names);
        for (const Row& row : grid_.rows) {
            // Empty cells on the left stand for the row above, as in an outline or with merged cells.
            bool started = false;
            for (std::size_t level = 0; level < path.size(); ++level) {
                const std::string& text = row[columns_.levels[level]].text;
                started = started || !text.empty();
                if (started)
                    path[level] =
                        namesOfIds.contains(text) && !namesOfIds[text].empty() ? namesOfIds[text] : text;
            }
            if (!started) continue;
            std::vector<std::string> names = path;
            std::erase(names, "");
            const std::string name = firstFilled(row, columns_.names);
            if (!name.empty() && folded(name) != folded(names.back())) names.push_back(name);
            annotate(draft_.path(names, row.line), row);
        }
    }

    void readPaths() {
        std::vector<std::string_view> paths;
        paths.reserve(grid_.rows.size());
        for (const Row& row : grid_.rows) paths.push_back(row[columns_.path].text);
        const LabelSyntax syntax{
            std::ranges::count(grid_.columns, kSeparatorColumn) > 0 ? ">" : guessPathSeparator(paths)};
        for (const Row& row : grid_.rows) {
            const Cell& cell = row[columns_.path];
            std::vector<std::string> names = cell.isList() ? cell.items : syntax.names(cell.text);
            // The path is the node's own or its parent's. A name such as A/V may have been split with it.
            const std::string name = firstFilled(row, columns_.names);
            const bool isInPath =
                !names.empty() &&
                (folded(names.back()) == folded(name) ||
                 (syntax.names(name).size() > 1 && folded(cell.text).ends_with(folded(name))));
            if (!name.empty() && !isInPath) names.push_back(name);
            if (!names.empty()) annotate(draft_.path(names, row.line), row);
        }
    }

private:
    void annotate(Index entry, const Row& row) {
        draft_.giveId(entry, row[columns_.id].text, row.line);
        if (draft_[entry].description.empty())
            draft_[entry].description = firstFilled(row, columns_.descriptions);
    }

    std::vector<std::string> filledLevels(const Row& row) const {
        std::vector<std::string> names;
        for (const std::size_t level : columns_.levels)
            if (!row[level].empty()) names.push_back(row[level].text);
        return names;
    }

    Index addEntry(const Row& row) {
        std::string name = firstFilled(row, columns_.names);
        if (const auto levels = filledLevels(row); name.empty() && !levels.empty()) name = levels.back();
        const bool hasId = !row[columns_.id].empty();
        if (!hasId && name.empty())
            failAt(draft_.file(), row.line,
                   phrase("this row has neither an id nor a name. Fill it in, or remove it."));
        const Index index = draft_.withId(hasId ? row[columns_.id].text : name, row.line);
        auto& entry = draft_[index];
        if (!entry.name.empty() && !name.empty() && entry.name != name)
            failAt(draft_.file(), row.line,
                   phrase("the id {} is \"{}\" here, but \"{}\" on line {}. Give each its own.", entry.id,
                          name, entry.name, entry.line));
        entry.idIsIncidental = !hasId;
        if (!name.empty()) entry.name = name;
        if (entry.description.empty()) entry.description = firstFilled(row, columns_.descriptions);
        return index;
    }

    std::optional<Index> findParent(const std::string& written, Index child) {
        if (const auto entry = draft_.find(written)) return entry;
        if (const auto entry =
                written.ends_with(".0") ? draft_.find(written.substr(0, written.size() - 2)) : std::nullopt)
            return entry;
        const std::string word = folded(written);
        if (const auto named = byName_.find(word); named != byName_.end() && !word.empty()) {
            if (std::ranges::count(named->second, named->second[0]) == std::ssize(named->second))
                return named->second[0];
            failAt(draft_.file(), draft_[child].line,
                   phrase("several nodes are called \"{}\". Give the parent's id.", written));
        }
        for (const char* none :
             {"", "0", "0.0", "-1", "-", "null", "\\n", "none", "nan", "na", "n/a", "root"})
            if (word == none) return TaxonomyDraft::kTop;
        return std::nullopt;
    }

    void linkParent(const Row& row, Index entry, const std::string& written) {
        auto parent = findParent(written, entry);
        // In a table of names alone, the top level often has no rows of its own.
        if (!parent && columns_.id == TaxonomyColumns::kNone) {
            draft_[*(parent = draft_.withId(written, row.line))].idIsIncidental = true;
            if (listsTopLevel_)
                draft_.warn(
                    row.line,
                    phrase("the parent \"{}\" has no row of its own, so it is placed at the top.", written));
        }
        if (!parent)
            failAt(draft_.file(), row.line,
                   phrase("the parent \"{}\" of \"{}\" is in no row. Add it, or correct this cell.", written,
                          draft_[entry].name.empty() ? draft_[entry].id : draft_[entry].name));
        if (*parent != entry) return draft_.link(*parent, entry);

        std::vector<std::string> above = filledLevels(row);
        if (!above.empty()) above.pop_back();
        const auto placed = above.empty() ? byLevels_.end() : byLevels_.find(above);
        draft_.warn(row.line, phrase("\"{}\" is its own parent, so it is placed {}.", draft_[entry].name,
                                     placed == byLevels_.end() ? phrase("at the top")
                                                               : phrase("by its level columns")));
        if (placed != byLevels_.end()) draft_.link(placed->second, entry);
    }

    const Grid& grid_;
    const TaxonomyColumns& columns_;
    TaxonomyDraft& draft_;
    std::unordered_map<std::string, std::vector<Index>> byName_;
    std::map<std::vector<std::string>, Index> byLevels_;
    bool listsTopLevel_ = false;
};

}  // namespace

Grid readGrid(TableReader& table) {
    Grid grid{.hasHeader = table.hasHeader()};
    std::size_t bytes = 0;
    for (Row row; table.next(row);) {
        requireSound(table, row);
        for (Cell& cell : row.cells) {
            cell.text = std::string(trimmed(cell.text));
            bytes += sizeof cell + cell.text.size();
        }
        if (bytes > limits::kWholeFileBytes)
            fail("{} is larger than {} MiB, the limit for a taxonomy.", table.name(),
                 limits::kWholeFileBytes >> 20);
        if (grid.hasHeader || !row[0].text.starts_with("# ")) grid.rows.push_back(row);
    }
    grid.columns = table.columns();
    return grid;
}

std::string readTaxonomyTable(Grid grid, const TaxonomyOptions& options, TaxonomyDraft& draft) {
    if (grid.rows.empty()) return phrase("table");
    const TaxonomyColumns columns = recogniseColumns(grid, options);
    for (const std::size_t column : columns.names)
        if (const auto parts = splitAt(grid.columns[column], "(");
            parts.size() == 2 && parts[1].ends_with(')'))
            draft.offer().languages.insert(folded(parts[1].substr(0, parts[1].size() - 1)));
    TableLayouts layouts(grid, columns, draft);
    switch (columns.layout) {
        case Layout::Parents:
            layouts.readParents();
            return phrase("table of parents");
        case Layout::Paths:
            layouts.readPaths();
            return phrase("table of paths");
        case Layout::ChildLists:
            readChildLists(grid.rows, draft);
            return phrase("parents and their children");
        case Layout::Edges:
            for (Row& row : grid.rows) row.cells = {row[columns.parent], row[columns.child]};
            return readEdgeList(grid.rows, options, draft);
        case Layout::Names:
            if (readEdgesBeside(grid, draft)) return phrase("edge list with names");
            break;
        case Layout::Levels:
            break;
    }
    layouts.readLevels();
    return phrase("table of levels");
}

}  // namespace taxo
