#include "core/formats/mapping.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/corpus/split.h"
#include "core/formats/column_names.h"
#include "core/formats/label_syntax.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

using Names = std::vector<std::string>;

struct NamedMember {
    const char* name;
    std::optional<std::string> Mapping::* member;
};
constexpr std::array<NamedMember, 5> kSingleColumns{{{"id", &Mapping::id},
                                                     {"weight", &Mapping::weight},
                                                     {"split", &Mapping::split},
                                                     {"group", &Mapping::group},
                                                     {"date", &Mapping::date}}};

class Guesser {
public:
    Guesser(const TableReader& table, Mapping& mapping) : table_(table), mapping_(mapping) {}

    void guess() {
        if (!mapping_.id) mapping_.id = idColumn();
        if (!mapping_.weight)
            mapping_.weight =
                firstThat(ColumnRole::Weight, [](auto text) { return parseNumber(text, false).has_value(); });
        if (!mapping_.split)
            mapping_.split =
                firstThat(ColumnRole::Split, [](auto text) { return parseSplit(text).has_value(); });
        if (!mapping_.text) mapping_.text = named(freeColumns(ColumnRole::Text), 1);
        if (!mapping_.labels) mapping_.labels = labelsByName();
        if (mapping_.text && mapping_.text->empty()) mapping_.text = textByContent();
        if (!mapping_.labels) mapping_.labels = labelsByContent();
        if (!mapping_.labelColumns) mapping_.labelColumns = labelLayout();
        for (const auto& column : kSingleColumns)
            mapping_.*column.member = (mapping_.*column.member).value_or("");
    }

private:
    using Columns = std::vector<std::size_t>;

    Columns onlyFree(Columns columns) const {
        const Names used = mapping_.namedColumns();
        std::erase_if(columns, [&](std::size_t column) {
            return std::ranges::count(used, table_.columns()[column]) > 0;
        });
        return columns;
    }
    Columns freeColumns(ColumnRole role) const { return onlyFree(columnsFor(table_.columns(), role)); }
    Columns freeColumns() const {
        Columns all(table_.columns().size());
        std::iota(all.begin(), all.end(), 0);
        return onlyFree(all);
    }

    Names named(const Columns& columns, std::size_t most = SIZE_MAX) const {
        Names names;
        for (std::size_t i = 0; i < std::min(most, columns.size()); ++i)
            names.push_back(table_.columns()[columns[i]]);
        return names;
    }

    std::vector<std::string_view> values(std::size_t column) const {
        std::vector<std::string_view> texts;
        for (const Row& row : table_.sample()) {
            const Cell& cell = row[column];
            if (cell.isList())
                texts.insert(texts.end(), cell.items.begin(), cell.items.end());
            else if (!cell.empty() && row.fault.empty())
                texts.push_back(cell.text);
        }
        return texts;
    }

    static std::size_t distinct(const std::vector<std::string_view>& texts) {
        return std::set(texts.begin(), texts.end()).size();
    }

    double share(std::size_t column, const std::function<bool(std::string_view)>& test) const {
        const auto texts = values(column);
        return static_cast<double>(std::ranges::count_if(texts, test)) /
               std::max(1.0, static_cast<double>(texts.size()));
    }

    /// A `weight` of "1.2 kg" and a `set` of "Kitchen" are no traffic and no split.
    std::string firstThat(ColumnRole role, const std::function<bool(std::string_view)>& test) const {
        for (const std::size_t column : freeColumns(role))
            if (share(column, test) >= 0.5 || values(column).empty()) return table_.columns()[column];
        return {};
    }

    std::string idColumn() const {
        for (const std::size_t column : freeColumns(ColumnRole::Id))
            if (const auto ids = values(column);
                columnKey(table_.columns()[column]) == "id" || distinct(ids) == ids.size())
                return table_.columns()[column];
        return {};
    }

    std::optional<Names> labelsByName() const {
        const Columns single = freeColumns(ColumnRole::Labels);
        const Columns levels = onlyFree(levelColumns(table_.columns()));
        const bool isSure =
            !single.empty() &&
            (contains(" labels annotations ", " " + columnKey(table_.columns()[single[0]]) + " ") ||
             holdsPaths(single[0]));
        if (levels.size() > 1 && !isSure) return named(levels);
        return single.empty() ? std::nullopt : std::optional(named(single, 1));
    }

    /// The column with the most distinct prose.
    Names textByContent() const {
        Columns columns = freeColumns();
        const auto prose = [&](std::size_t column) {
            const auto texts = values(column);
            std::size_t bytes = 0;
            for (const std::string_view text : std::set(texts.begin(), texts.end()))
                if (!parseNumber(text) && !text.starts_with("http")) bytes += text.size();
            return std::pair(!holdsPaths(column), bytes);
        };
        return columns.empty() ? Names() : named({*std::ranges::max_element(columns, {}, prose)});
    }

    bool holdsPaths(std::size_t column) const {
        const auto texts = values(column);
        const LabelSyntax syntax{guessPathSeparator(texts)};
        // Dates and addresses hold slashes too.
        const auto isPath = [&](std::string_view text) {
            return text.size() < 500 && !contains(text, "://") && !contains(text, "</") &&
                   !isDigits(text.substr(0, 1)) && syntax.names(text).size() > 1;
        };
        return share(column, isPath) >= 0.5;
    }

    /// Columns of paths, or the one column that is left in a file without a header.
    Names labelsByContent() const {
        Columns columns = freeColumns();
        if (!table_.hasHeader() && columns.size() == 1 &&
            distinct(values(columns[0])) < values(columns[0]).size())
            return named(columns);
        std::erase_if(columns, [&](std::size_t column) { return !holdsPaths(column); });
        return named(columns, table_.hasHeader() ? 1 : SIZE_MAX);
    }

    /// A top level holds no paths, and shares few values with the level below.
    LabelColumns labelLayout() const {
        const Names& names = *mapping_.labels;
        if (names.size() < 2) return LabelColumns::Levels;
        const std::size_t first = *findColumn(table_.columns(), names[0]);
        const std::size_t second = *findColumn(table_.columns(), names[1]);
        const auto extendsFirst = [&](const Row& row) {
            return row[second].empty() || row[second].text.starts_with(row[first].text);
        };
        const bool bothHoldPaths = holdsPaths(first) && (holdsPaths(second) || values(second).empty());
        if (bothHoldPaths || (holdsPaths(second) && std::ranges::all_of(table_.sample(), extendsFirst)))
            return LabelColumns::Separate;
        std::set<std::pair<std::string_view, std::string_view>> pairs;
        for (const Row& row : table_.sample())
            if (row[first].text != row[second].text) pairs.emplace(row[first].text, row[second].text);
        const auto tops = values(first);
        const std::set known(tops.begin(), tops.end());
        std::erase_if(pairs, [](const auto& pair) { return pair.second.empty(); });
        const auto shared =
            std::ranges::count_if(pairs, [&](const auto& pair) { return known.contains(pair.second); });
        return shared > 1 && shared * 4 > std::ssize(pairs) * 3 ? LabelColumns::Separate
                                                                : LabelColumns::Levels;
    }

    const TableReader& table_;
    Mapping& mapping_;
};

void respell(const TableReader& table, std::string& name) {
    if (name.empty()) return;
    const auto column = findColumn(table.columns(), name);
    if (!column)
        fail("{} has no column \"{}\". Its columns are: {}.", table.name(), name,
             fmt::join(table.columns(), ", "));
    name = table.columns()[*column];
}

}  // namespace

Names Mapping::namedColumns() const {
    Names names;
    for (const auto* list : {&text, &labels})
        if (*list) names.insert(names.end(), (*list)->begin(), (*list)->end());
    for (const auto& column : kSingleColumns) names.push_back((this->*column.member).value_or(""));
    std::erase(names, "");
    return names;
}

void Mapping::fillFrom(const Mapping& other) {
    if (!text) text = other.text;
    if (!labelColumns && (!labels || labels == other.labels)) labelColumns = other.labelColumns;
    if (!labels) labels = other.labels;
    for (const auto& column : kSingleColumns)
        if (!(this->*column.member)) this->*column.member = other.*column.member;
}

Mapping completeMapping(const TableReader& table, Mapping given) {
    for (auto* list : {&given.text, &given.labels}) {
        if (!*list) continue;
        std::erase(**list, "");
        for (std::string& name : **list) respell(table, name);
    }
    for (const auto& column : kSingleColumns)
        if (given.*column.member) respell(table, *(given.*column.member));
    Guesser(table, given).guess();
    return given;
}

std::string describe(const Mapping& mapping) {
    std::string options;
    const auto add = [&](std::string_view option, const std::string& value) {
        if (!value.empty())
            options += fmt::format("{0}--{1} {3}{2}{3}", options.empty() ? "" : " ", option, value,
                                   contains(value, " ") ? "\"" : "");
    };
    add("text", fmt::format("{}", fmt::join(*mapping.text, ",")));
    add("labels", fmt::format("{}", fmt::join(*mapping.labels, ",")));
    if (mapping.labelColumns == LabelColumns::Separate) add("label-columns", "separate");
    for (const auto& [name, member] : kSingleColumns)
        add(member == &Mapping::id || member == &Mapping::weight ? name : fmt::format("{}-column", name),
            *(mapping.*member));
    return options;
}

void to_json(Json& json, const Mapping& mapping) {
    json = {{"text", mapping.text.value_or(Names())},
            {"labels", mapping.labels.value_or(Names())},
            {"separate", mapping.labelColumns == LabelColumns::Separate}};
    for (const auto& [name, member] : kSingleColumns) json[name] = (mapping.*member).value_or("");
}

void from_json(const Json& json, Mapping& mapping) {
    mapping = {json.at("text").get<Names>(), json.at("labels").get<Names>(),
               json.value("separate", false) ? LabelColumns::Separate : LabelColumns::Levels};
    for (const auto& [name, member] : kSingleColumns) mapping.*member = json.value(name, "");
}

}  // namespace taxo
