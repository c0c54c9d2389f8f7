#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/formats/label_syntax.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

using IdAndPath = std::pair<std::string_view, std::string_view>;

std::string_view firstWord(std::string_view text) {
    return text.substr(0, std::min(text.find(' '), text.find("\u00A0")));
}

/// Splits `1 - A > B` or `gid://x : A > B`, with whatever dash and spaces an editor has put there.
std::optional<IdAndPath> separateId(std::string_view line) {
    line = trimmed(line);
    const std::string_view word = firstWord(line);
    const std::string_view rest = trimmed(line.substr(word.size()));
    if (contains(word, ">") || rest.empty()) return std::nullopt;
    for (const std::string_view mark : {"-", ":", "–", "—"})
        if (firstWord(rest) == mark) return IdAndPath(word, trimmed(rest.substr(mark.size())));
    if (word.size() > 1 && word.ends_with(':')) return IdAndPath(word.substr(0, word.size() - 1), rest);
    return std::nullopt;
}

/// They are ids if every line starts with a distinct one.
std::vector<IdAndPath> separateIds(std::span<const TextLine> lines) {
    std::vector<IdAndPath> rows;
    std::set<std::string_view> ids;
    std::size_t numbered = 0;
    for (const TextLine& line : lines) {
        const auto row = separateId(line.text);
        if (!row) break;
        rows.push_back(*row);
        ids.insert(row->first);
        numbered += row->first.find_first_of("0123456789/") == std::string_view::npos ? 0 : 1;
    }
    // A node with several parents repeats its id, but `A - x > y` repeats it on nearly every line.
    if (rows.size() == lines.size() && numbered * 2 > lines.size() && ids.size() * 4 > lines.size())
        return rows;
    rows.clear();
    for (const TextLine& line : lines) rows.emplace_back("", trimmed(line.text));
    return rows;
}

std::string readPathList(std::span<const TextLine> lines, TaxonomyDraft& draft) {
    const std::vector<IdAndPath> rows = separateIds(lines);
    std::vector<std::string_view> paths;
    paths.reserve(rows.size());
    for (const auto& row : rows) paths.push_back(row.second);
    const LabelSyntax syntax{guessPathSeparator(paths)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i == 0 && rows.size() > 1 && (folded(paths[0]) == "path" || folded(paths[0]) == "category path"))
            continue;
        draft.giveId(draft.path(syntax.names(paths[i]), lines[i].number), rows[i].first, lines[i].number);
    }
    return phrase("path list");
}

constexpr std::size_t kHeadingLevels = 7;

struct OutlineItem {
    std::size_t indent = 0;
    std::string_view name;
};

/// Markdown headings, indentation, the lines that `tree` draws, a bullet, and `1.2.3` all set an item's
/// level.
OutlineItem parseOutlineItem(std::string_view text, bool isNumbered) {
    if (const std::size_t hashes = text.find_first_not_of('#');
        hashes > 0 && hashes < kHeadingLevels && text[hashes] == ' ')
        return {hashes, trimmed(text.substr(hashes))};
    OutlineItem item{kHeadingLevels, text};
    for (bool found = true; found;) {
        found = false;
        for (const std::string_view lead :
             {" ", "\t", "\u00A0", "\u3000", "│", "├", "└", "─", "- ", "* ", "+ ", "• ", "◦ ", "--"}) {
            if (!item.name.starts_with(lead)) continue;
            item.name.remove_prefix(lead.size());
            item.indent += lead == "\t" ? 4 : 1;
            found = true;
        }
    }
    if (isNumbered) {
        const std::string_view number = item.name.substr(0, item.name.find_first_of(" \t"));
        item = {static_cast<std::size_t>(std::ranges::count(number.substr(0, number.size() - 1), '.')),
                item.name.substr(number.size())};
    }
    item.name = trimmed(item.name);
    return item;
}

bool isNumberedOutline(std::span<const TextLine> lines) {
    bool nests = false;
    for (const TextLine& line : lines) {
        const std::string_view text = trimmed(line.text);
        const std::string_view number = text.substr(0, text.find_first_of(" \t"));
        if (number.size() == text.size() || !isDigits(replaced(number, ".", ""))) return false;
        nests = nests || contains(number.substr(0, number.size() - 1), ".");
    }
    return nests;
}

std::string readOutline(std::span<const TextLine> lines, bool isNumbered, TaxonomyDraft& draft) {
    std::vector<std::pair<std::size_t, TaxonomyDraft::Index>> open;
    for (const TextLine& line : lines) {
        auto [indent, name] = parseOutlineItem(line.text, isNumbered);
        if (name.ends_with(':')) name.remove_suffix(1);  // As YAML writes a parent.
        if (name.empty()) continue;
        while (!open.empty() && open.back().first >= indent) open.pop_back();
        open.emplace_back(
            indent, draft.child(open.empty() ? TaxonomyDraft::kTop : open.back().second, name, line.number));
    }
    return phrase("outline");
}

}  // namespace

std::string readTaxonomyLines(std::span<const TextLine> lines, TaxonomyDraft& draft) {
    const auto count = [&](auto test) { return std::ranges::count_if(lines, test); };
    const auto paths = count([](const TextLine& line) { return contains(line.text, " > "); });
    const auto indented = count(
        [](const TextLine& line) { return parseOutlineItem(line.text, false).indent != kHeadingLevels; });
    const bool isNumbered = paths == 0 && isNumberedOutline(lines);
    return isNumbered || indented > paths ? readOutline(lines, isNumbered, draft)
                                          : readPathList(lines, draft);
}

}  // namespace taxo
