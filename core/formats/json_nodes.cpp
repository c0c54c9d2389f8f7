#include "core/formats/json_nodes.h"

#include <fmt/format.h>

#include "core/formats/column_names.h"
#include "core/formats/json_values.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

bool holdsTranslations(const OrderedJson& value) {
    for (const auto& [language, text] : value.items())
        if (!value.is_object() || !text.is_string() ||
            (language.size() != 2 && language.find_first_of("-_") != 2))
            return false;
    return !value.empty();
}

}  // namespace

std::string scalarText(const OrderedJson& value) {
    return value.is_string() ? value.get<std::string>() : value.is_number() ? value.dump() : "";
}

NodeRecord::NodeRecord(const OrderedJson& value) {
    if (!value.is_object() || value.size() > 200) return;
    std::vector<std::string> keys;
    for (const auto& [key, member] : value.items()) {
        keys.push_back(key);
        const std::string word = fmt::format(" {} ", columnKey(key));
        if (member.is_structured() &&
            contains(
                " children subcategories subcategory categories childnodes nodes items narrower subtopics ",
                word))
            children = &member;
        if (member.is_array() && word == " path ") path = &member;
    }
    const auto field = [&](ColumnRole role) {
        for (const std::size_t key : columnsFor(keys, role))
            if (std::string text = scalarText(value[keys[key]]); !text.empty()) return text;
        return std::string();
    };
    std::tie(id, name, description) =
        std::tuple(field(ColumnRole::NodeId), field(ColumnRole::NodeName), field(ColumnRole::Description));
    hasParentKey = !columnsFor(keys, ColumnRole::Parent).empty();
    const auto nameKeys = columnsFor(keys, ColumnRole::NodeName);
    if (name.empty() && !nameKeys.empty() && holdsTranslations(value[keys[nameKeys[0]]]))
        translatedNames = &value[keys[nameKeys[0]]];
    hasEmptyName = name.empty() && !nameKeys.empty() && value[keys[nameKeys[0]]].is_primitive();
    isBranch = children != nullptr && (!id.empty() || !name.empty() || hasEmptyName);
}

ObjectLines::ObjectLines(const OrderedJson& document, TextLine body) {
    pair(document, body);
}

/// Objects open in the text in the order in which this walk meets them.
void ObjectLines::pair(const OrderedJson& value, TextLine& rest) {
    for (bool opened = !value.is_object(); !opened && !rest.text.empty();) {
        opened = rest.text.starts_with('{');
        rest.number += rest.text.starts_with('\n') ? 1 : 0;
        rest.text.remove_prefix(
            rest.text.starts_with('"') ? jsonValueLength(rest.text).value_or(rest.text.size()) : 1);
    }
    if (value.is_object()) lines_[&value] = rest.number;
    if (value.is_structured())
        for (const auto& member : value) pair(member, rest);
}

std::size_t ObjectLines::operator[](const OrderedJson& value) const {
    const auto found = lines_.find(&value);
    return found == lines_.end() ? 0 : found->second;
}

}  // namespace taxo
