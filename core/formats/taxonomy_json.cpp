

#include "core/base/text.h"
#include "core/formats/column_names.h"
#include "core/formats/json_nodes.h"
#include "core/formats/json_rows.h"
#include "core/formats/json_values.h"
#include "core/formats/taxonomy_layouts.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

using Index = TaxonomyDraft::Index;

struct NestedReader {
    const ObjectLines& lines;
    std::string language;
    TaxonomyDraft& draft;

    std::string nameOf(const NodeRecord& record) const {
        if (record.translatedNames == nullptr) return record.name;
        Translated name;
        for (const auto& [tag, text] : record.translatedNames->items())
            name.offer(scalarText(text),
                       *draft.offer().languages.insert(folded(replaced(tag, "_", "-"))).first, language);
        return name.text;
    }

    /// Among the children of a record, an object with an id is a record too.
    void read(const OrderedJson& value, Index parent, bool amongRecords) const {
        const NodeRecord record(value);
        if (value.is_array()) {
            for (const auto& item : value) read(item, parent, true);
        } else if (!value.is_object()) {
            if (!scalarText(value).empty()) draft.child(parent, scalarText(value), 0);
        } else if (const std::string name = nameOf(record);
                   !name.empty() || record.isBranch ||
                   (amongRecords && (!record.id.empty() || record.hasEmptyName))) {
            const Index entry = draft.child(parent, name.empty() ? record.id : name, record.id, lines[value]);
            draft[entry].description = record.description;
            if (record.children != nullptr) read(*record.children, entry, true);
        } else {
            for (const auto& [key, below] : value.items())
                read(below, draft.child(parent, key, lines[value]), false);
        }
    }
};

/// Best Buy's layout: each record lists its path and its children, as objects with ids.
void readRecordsWithPaths(const OrderedJson& records, TaxonomyDraft& draft) {
    const auto place = [&](const OrderedJson& value, Index parent) {
        const NodeRecord record(value);
        if (const auto known = draft.find(record.id)) return *known;
        if (record.id.empty()) return draft.child(parent, record.name, 0);
        const Index entry = draft.withId(record.id, 0);
        draft[entry].name = record.name;
        draft[entry].description = record.description;
        draft.link(parent, entry);
        return entry;
    };
    std::vector<std::pair<Index, const OrderedJson*>> childLists;
    for (const auto& value : records) {
        const NodeRecord record(value);
        Index at = TaxonomyDraft::kTop;
        if (record.path != nullptr)
            for (const auto& step : *record.path) at = place(step, at);
        at = place(value, at);
        if (record.children != nullptr) childLists.emplace_back(at, record.children);
    }
    // A path is the authority. A list of children only adds those that no path has.
    std::set<std::pair<Index, std::string>> taken;
    for (Index entry = 0; entry < draft.size(); ++entry)
        taken.emplace(draft[entry].parents[0], draft[entry].name);
    for (const auto& [parent, children] : childLists)
        for (const auto& child : *children)
            if (taken.emplace(parent, NodeRecord(child).name).second) place(child, parent);
}

bool isListOf(const OrderedJson& value, bool (OrderedJson::*test)() const noexcept) {
    return value.is_array() && std::ranges::all_of(value, test);
}

/// `{"Root": ["A"], "A": ["B"]}`: some keys come up again as children.
std::optional<std::vector<Row>> asChildLists(const OrderedJson& value) {
    if (!value.is_object()) return std::nullopt;
    std::set<std::string_view> keys;
    for (const auto& entry : value.items()) keys.insert(entry.key());
    std::vector<Row> rows;
    bool refers = false;
    for (const auto& [name, children] : value.items()) {
        if (!isListOf(children, &OrderedJson::is_primitive)) return std::nullopt;
        rows.push_back({0, {{name}}});
        for (const auto& child : children) {
            rows.back().cells.push_back({scalarText(child)});
            refers = refers || (scalarText(child) != name && keys.contains(scalarText(child)));
        }
    }
    return refers ? std::optional(rows) : std::nullopt;
}

/// Without `{"version": 2, "categories": […]}` or a node called Root around the nodes.
const OrderedJson& unwrapped(OrderedJson&& value) = delete;
const OrderedJson& unwrapped(const OrderedJson& value) {
    if (!value.is_object()) return value;
    const NodeRecord record(value);
    const bool isNamed = !record.name.empty() || record.translatedNames != nullptr;
    // Among keys that are nodes, one may be called Items.
    const bool keysAreNodes = value.size() > 1 && record.children != nullptr &&
                              !isListOf(*record.children, &OrderedJson::is_object) &&
                              std::ranges::all_of(value, [](const OrderedJson& member) {
                                  return member.is_structured() || member.is_null();
                              });
    if (record.children != nullptr && !keysAreNodes && (!isNamed || folded(record.name) == "root"))
        return *record.children;
    if (isNamed || std::ranges::count_if(value, &OrderedJson::is_structured) != 1) return value;
    for (const auto& [key, member] : value.items())
        if (member.is_structured() &&
            contains(" root taxonomy tree data hierarchy labels paths ", fmt::format(" {} ", folded(key))))
            return unwrapped(member);
    return value;
}

Grid gridOf(const OrderedJson& records, const ObjectLines& lines) {
    Grid grid;
    JsonRowParser parser;
    for (const auto& record : records) parser.parse(record.dump(), lines[record], grid.rows.emplace_back());
    grid.columns = parser.columns();
    return grid;
}

/// Records that name their parents, wherever they lie: in groups, as Shopify has them, or under their ids.
struct ScatteredRecords {
    const ObjectLines& lines;
    JsonRowParser parser;
    Grid grid;

    void gather(const OrderedJson& value, const std::string& key) {
        if (const NodeRecord record(value); record.hasParentKey && !record.name.empty()) {
            OrderedJson flat = OrderedJson::object();
            for (const auto& [name, member] : value.items())
                if (&member != record.children) flat[name] = member;
            if (record.id.empty() && !key.empty()) flat["id"] = key;
            parser.parse(flat.dump(), lines[value], grid.rows.emplace_back());
        }
        if (value.is_structured())
            for (const auto& [name, member] : value.items())
                if (member.is_structured()) gather(member, value.is_object() ? name : "");
    }
};

OrderedJson parseDocument(std::string_view text, const std::string& file) {
    try {
        const std::string_view rest = trimmed(
            text.substr(text.starts_with('{') ? jsonValueLength(text).value_or(text.size()) : text.size()));
        if (!rest.starts_with('{')) return parseJson(text);
        std::vector<std::string_view> lines = splitAt(text, "\n");
        std::erase(lines, "");
        return parseJson(fmt::format("[{}]", fmt::join(lines, ",\n")));
    } catch (const Error& error) {
        failAt(file, 0, error.what());
    }
}

}  // namespace

std::string readTaxonomyJson(const TextLine& body, const TaxonomyOptions& options, TaxonomyDraft& draft) {
    const OrderedJson document = parseDocument(body.text, draft.file());
    const ObjectLines objectLines(document, body);
    if (const auto rows = asChildLists(document)) {
        readChildLists(*rows, draft);
        return phrase("JSON of parents and their children");
    }
    const OrderedJson& nodes = unwrapped(document);
    if (isListOf(nodes, &OrderedJson::is_string)) {
        std::vector<TextLine> lines;
        for (const auto& path : nodes) lines.push_back({0, path.get_ref<const std::string&>()});
        return "JSON " + readTaxonomyLines(lines, draft);
    }
    if (isListOf(nodes, &OrderedJson::is_array)) {
        for (const auto& path : nodes) {
            std::vector<std::string> names;
            std::ranges::transform(path, std::back_inserter(names), scalarText);
            draft.path(names, 0);
        }
        return phrase("JSON path list");
    }
    if (isListOf(nodes, &OrderedJson::is_object)) {
        const auto hasObjectsIn = [&](const OrderedJson* NodeRecord::* member) {
            return std::ranges::any_of(nodes, [&](const OrderedJson& node) {
                const OrderedJson* list = NodeRecord(node).*member;
                return list != nullptr && std::ranges::any_of(*list, &OrderedJson::is_structured);
            });
        };
        if (hasObjectsIn(&NodeRecord::path)) {
            readRecordsWithPaths(nodes, draft);
            return phrase("flat JSON");
        }
        if (Grid grid = hasObjectsIn(&NodeRecord::children) ? Grid() : gridOf(nodes, objectLines);
            !levelColumns(grid.columns).empty() || !columnsFor(grid.columns, ColumnRole::Parent).empty() ||
            !columnsFor(grid.columns, ColumnRole::NodePath).empty()) {
            // Read from the file again where that is possible, which keeps every digit of a long id.
            if (&nodes == &document && draft.file() != inputName("-")) {
                TableReader table(draft.file(), {.format = "json", .encoding = options.read.encoding});
                grid = readGrid(table);
            }
            return "JSON " + readTaxonomyTable(std::move(grid), options, draft);
        }
    }
    if (nodes.is_object() && NodeRecord(nodes).name.empty()) {
        ScatteredRecords records{objectLines};
        records.gather(nodes, "");
        records.grid.columns = records.parser.columns();
        if (!records.grid.rows.empty())
            return "JSON " + readTaxonomyTable(std::move(records.grid), options, draft);
    }
    NestedReader{objectLines, folded(options.language), draft}.read(nodes, TaxonomyDraft::kTop, false);
    return phrase("nested JSON");
}

}  // namespace taxo
