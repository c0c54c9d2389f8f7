#include "core/formats/json_values.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/json_rows.h"
#include "core/formats/ordered_json.h"
#include "core/formats/written.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

std::string textOf(const OrderedJson& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void collectLabels(const OrderedJson& value, bool insideList, std::vector<std::string>& labels) {
    if (value.is_object()) {
        for (const char* key : {"result", "value", "taxonomy", "choices", "path", "name", "label"})
            if (value.contains(key))
                return collectLabels(value[key], std::string_view(key) == "path", labels);
    } else if (!value.is_array()) {
        if (!value.is_null()) labels.push_back(textOf(value));
    } else if (insideList && std::ranges::all_of(value, &OrderedJson::is_primitive)) {
        std::vector<std::string> names;
        for (const auto& name : value)
            if (!name.is_null() && !textOf(name).empty()) names.push_back(textOf(name));
        if (!names.empty()) labels.push_back(formatPath(names));
    } else {
        // Other controls of a Label Studio form, such as a sentiment choice, are no part of the tree.
        const auto isTaxonomy = [](const OrderedJson& item) {
            return item.contains("type") && item["type"] == "taxonomy";
        };
        const bool hasTaxonomy = std::ranges::any_of(value, isTaxonomy);
        for (const auto& item : value)
            if (!hasTaxonomy || isTaxonomy(item)) collectLabels(item, true, labels);
    }
}

std::vector<std::string> labelsIn(const OrderedJson& value) {
    std::vector<std::string> labels;
    collectLabels(value, false, labels);
    return labels;
}

/// Python's repr of a list of strings differs from JSON only in its quotes.
std::string withDoubleQuotes(std::string_view text) {
    std::string json;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size()) {
            if (text[++i] != '\'') json += '\\';
            json += text[i];
        } else if (quote == 0 ? text[i] == '"' || text[i] == '\'' : text[i] == quote) {
            quote = quote == 0 ? text[i] : '\0';
            json += '"';
        } else {
            if (text[i] == '"') json += '\\';
            json += text[i];
        }
    }
    return json;
}

}  // namespace

std::optional<std::size_t> jsonValueLength(std::string_view text) {
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '"')
            inString = !inString;
        else if (inString)
            i += text[i] == '\\' ? 1 : 0;
        else if (text[i] == '{' || text[i] == '[')
            ++depth;
        else if (text[i] == '}' || text[i] == ']')
            --depth;
        if (depth > limits::kNesting)
            fail("the JSON is nested more than {} deep, which is the limit.", limits::kNesting);
        if (depth <= 0 && !inString) return i + 1;
    }
    return std::nullopt;
}

OrderedJson parseJson(std::string_view text) {
    // Checks the nesting first, since the code that walks the result recurses.
    for (std::string_view rest = text; !rest.empty();)
        rest.remove_prefix(jsonValueLength(rest).value_or(rest.size()));
    try {
        return OrderedJson::parse(text, nullptr, true, true);
    } catch (const OrderedJson::exception& error) {
        const std::string_view reason = error.what();
        fail("this is not valid JSON: {}.", reason.substr(reason.find("] ") + 2, 200));
    }
}

void appendJsonString(std::string& json, std::string_view text) {
    json += '"';
    for (const char byte : text) {
        if (byte == '"' || byte == '\\') json += '\\';
        if (byte == '\n')
            json += "\\n";
        else if (static_cast<unsigned char>(byte) < 0x20)
            json += fmt::format("\\u{:04x}", static_cast<int>(byte));
        else
            json += byte;
    }
    json += '"';
}

void appendJsonMember(std::string& json, std::string_view key, const Cell& value) {
    if (!json.ends_with('{')) json += ',';
    appendJsonString(json, key);
    json += ':';
    if (value.empty())
        json += "null";
    else if (value.kind == Cell::Kind::Text)
        appendJsonString(json, value.text);
    else
        json += contains(value.text, "\n") ? onOneLine(value.text) : value.text;
}

std::string mergedObjects(const std::string& first, const std::string& second) {
    if (first.empty() || first == second) return second;
    JsonRowParser parser;
    Row older;
    Row newer;
    parser.parse(first, 0, older);
    parser.parse(second, 0, newer);
    std::string json = "{";
    for (std::size_t i = 0; i < parser.columns().size(); ++i)
        appendJsonMember(json, parser.columns()[i],
                         newer[i].empty() || newer[i].text == older[i].text ? older[i] : newer[i]);
    return json + "}";
}

Cell listCell(std::vector<std::string> items) {
    Cell cell{"[", Cell::Kind::List, std::move(items)};
    for (const std::string& item : cell.items) {
        if (cell.text.size() > 1) cell.text += ',';
        appendJsonString(cell.text, item);
    }
    cell.text += ']';
    return cell;
}

Cell numberCell(double value) {
    return {fmt::to_string(value), Cell::Kind::Number};
}

Cell nestedListCell(std::string_view json) {
    const OrderedJson list = parseJson(json);
    return {list.dump(), Cell::Kind::List, labelsIn(list)};
}

Cell annotationsCell(std::string_view json) {
    const OrderedJson annotations = parseJson(json);
    const auto has = [](const OrderedJson& annotation, const char* flag) {
        return annotation.contains(flag) && annotation[flag] == true;
    };
    const OrderedJson* chosen = nullptr;
    for (const auto& annotation : annotations) {
        if (!annotation.contains("result")) return nestedListCell(json);
        if (!has(annotation, "was_cancelled") && (chosen == nullptr || !has(*chosen, "ground_truth")))
            chosen = &annotation;
    }
    return chosen == nullptr ? Cell() : listCell(labelsIn(*chosen));
}

std::optional<std::vector<std::string>> parseListLiteral(std::string_view text) {
    if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
    const std::string json = withDoubleQuotes(text);
    if (!OrderedJson::accept(json)) return std::nullopt;
    return labelsIn(parseJson(json));
}

}  // namespace taxo
