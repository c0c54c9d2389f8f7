#include "core/formats/column_names.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "core/base/text.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

// In the order of ColumnRole, likeliest first. `index` and `row` are no ids: they repeat across files.
constexpr std::array<std::string_view, 11> kNamesByRole{
    "id docid documentid textid queryid productid itemid uid uuid sku asin",
    "text query searchquery searchterm token tokens doctoken abstract sentence utterance producttitle "
    "productname "
    "title product name itemname question content body message document headline description keyword",
    "labels label doclabel annotations taxonomy categorypath labelpath path paths categories category "
    "googleproductcategory productcategory queryclass classes class topics topic intent tags choices "
    "breadcrumb "
    "breadcrumbs categoryname categoryid labelid target",
    "weight traffic searches searchvolume frequency freq count impressions",
    "split set partition subset",
    "id uniqueid nodeid categoryid conceptid externalid labelid code categorycode key gid notation uri slug",
    "name preflabel label categoryname nodename displayname title term category node concept text value",
    "parentid parent parentcategoryid parentcode parentkey parentuniqueid parentcategory parentname broader "
    "pid source from",
    "child childid childname narrower target to",
    "path fullpath categorypath fullname breadcrumb breadcrumbs hierarchy taxonomy",
    "description definition scopenote desc",
};

// Each line narrows down from left to right, and `/` separates names for the same level.
constexpr std::array<std::string_view, 5> kLadders{
    "department/division/maincategory/mastercategory/topcategory/parentcategory/supercategory aisle category "
    "subcategory subsubcategory/type/producttype/articletype shelf",
    "domain area/subdomain/intent subarea",
    "segment family class subclass/commodity/brick",
    "topic subtopic",
    "label sublabel",
};

bool isListed(std::string_view names, std::string_view key, std::string_view separator = " ") {
    return !key.empty() && std::ranges::count(splitAt(names, separator), key) > 0;
}

struct Numbered {
    std::string family;
    int level = 0;
};

std::optional<Numbered> asLevel(const std::string& key) {
    const std::size_t first = key.find_first_of("0123456789");
    if (first == std::string::npos) return std::nullopt;
    const std::size_t end = std::min(key.find_first_not_of("0123456789", first), key.size());
    const std::string stem = key.substr(0, first);
    const bool isStem =
        isListed("l lv c cat category categoryl label class topic ebene niveau nivel", stem) ||
        stem.ends_with("level") || stem.ends_with("lvl") || stem.ends_with("tier");
    if (!isStem || end - first > 2) return std::nullopt;
    return Numbered{stem + "#" + key.substr(end), std::stoi(key.substr(first, end - first))};
}

std::vector<std::size_t> numberedColumns(std::span<const std::string> columns) {
    std::map<std::string, std::map<int, std::size_t>> families;
    for (std::size_t i = 0; i < columns.size(); ++i)
        if (const auto numbered = asLevel(columnKey(columns[i])))
            families[numbered->family].emplace(numbered->level, i);
    const auto rank = [](const auto& family) {
        const bool holdsCodes = family.first.ends_with("id") || family.first.ends_with("code");
        return std::tuple(family.second.size() > 1, !holdsCodes, family.second.size());
    };
    std::vector<std::size_t> levels;
    if (!families.empty())
        for (const auto& [level, column] : std::ranges::max_element(families, {}, rank)->second)
            levels.push_back(column);
    return levels;
}

std::vector<std::size_t> ladderColumns(std::span<const std::string> columns, std::string_view ladder) {
    std::vector<std::size_t> levels;
    for (const std::string_view rung : splitAt(ladder, " ")) {
        const auto column = std::ranges::find_if(
            columns, [&](const auto& name) { return isListed(rung, columnKey(name), "/"); });
        if (column != columns.end()) levels.push_back(column - columns.begin());
    }
    return levels;
}

/// `Name (en-GB)` without its bracket.
std::string bareKey(std::string_view name) {
    const std::string plain = folded(name);
    return columnKey(plain.substr(0, plain.find('(')));
}

}  // namespace

std::string columnKey(std::string_view name) {
    std::string key = folded(name);
    std::erase_if(key, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
    return key;
}

std::optional<std::size_t> findColumn(std::span<const std::string> columns, std::string_view name) {
    auto column = std::ranges::find(columns, name);
    if (const std::string key = columnKey(name); column == columns.end() && !key.empty())
        column = std::ranges::find(columns, key, columnKey);
    if (column != columns.end()) return column - columns.begin();
    const double position = isDigits(name) ? parseNumber(name).value_or(0) : 0;
    if (position < 1 || position > static_cast<double>(columns.size())) return std::nullopt;
    return static_cast<std::size_t>(position) - 1;
}

std::vector<std::size_t> columnsFor(std::span<const std::string> columns, ColumnRole role) {
    const auto names = splitAt(kNamesByRole.at(static_cast<std::size_t>(role)), " ");
    std::vector<std::tuple<std::ptrdiff_t, int, std::size_t>> ranked;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const auto name = std::ranges::find(names, bareKey(columns[i]));
        if (name == names.end()) continue;
        const int language = columns[i] == *name                   ? 0
                             : columnKey(columns[i]) == *name      ? 1
                             : contains(folded(columns[i]), "(en") ? 2
                                                                   : 3;
        ranked.emplace_back(name - names.begin(), language, i);
    }
    std::ranges::sort(ranked);
    std::vector<std::size_t> result;
    result.reserve(ranked.size());
    for (const auto& entry : ranked) result.push_back(std::get<2>(entry));
    return result;
}

std::vector<std::size_t> levelColumns(std::span<const std::string> columns) {
    std::vector<std::size_t> levels = numberedColumns(columns);
    for (const std::string_view ladder : kLadders)
        if (levels.size() < 2) levels = ladderColumns(columns, ladder);
    return levels.size() < 2 ? std::vector<std::size_t>() : levels;
}

int countKnownNames(const Row& row) {
    static const std::set<std::string, std::less<>> known = [] {
        const std::string all = fmt::format("{} {}", fmt::join(kNamesByRole, " "), fmt::join(kLadders, " "));
        const std::string spaced = replaced(all, "/", " ");
        const auto names = splitAt(spaced, " ");
        return std::set<std::string, std::less<>>(names.begin(), names.end());
    }();
    return static_cast<int>(std::ranges::count_if(row.cells, [](const Cell& cell) {
        if (cell.empty() || cell.text.size() > 64 || cell.text.find_first_of(",;\t|>") != std::string::npos)
            return false;
        const std::string key = bareKey(cell.text);
        return known.contains(key) || asLevel(key).has_value();
    }));
}

}  // namespace taxo
