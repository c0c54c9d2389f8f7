#include "core/formats/json_rows.h"

#include <simdjson.h>

#include <unordered_map>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/json_values.h"

namespace taxo {

namespace ondemand = simdjson::ondemand;

std::size_t validUtf8Prefix(std::string_view bytes) {
    // The length of a start that ends between two characters; such starts are valid up to the first fault.
    const auto boundary = [&](std::size_t size) {
        for (int back = 0; back < 3 && size > 0 && size < bytes.size() && (bytes[size] & 0xC0) == 0x80;
             ++back)
            --size;
        return size;
    };
    const auto isValid = [&](std::size_t size) {
        return simdjson::validate_utf8(bytes.data(), boundary(size));
    };
    if (isValid(bytes.size())) return bytes.size();
    if (isValid(bytes.size() - 1)) return boundary(bytes.size() - 1);
    return boundary(*std::ranges::partition_point(std::views::iota(std::size_t{0}, bytes.size()), isValid) -
                    1);
}

struct JsonRowParser::State {
    ondemand::parser parser;
    ondemand::parser listParser;
    std::string padded;
    std::vector<std::string> columns;
    std::unordered_map<std::string, std::size_t> columnOfKey;

    Cell& cellOf(const std::string& key, Row& row) {
        const auto [entry, isNew] = columnOfKey.try_emplace(key, columns.size());
        if (isNew) columns.push_back(key);
        if (columns.size() > limits::kColumns)
            fail("the records have more than {} keys, which is the limit.", limits::kColumns);
        row.cells.resize(columns.size());
        return row.cells[entry->second];
    }

    static std::string_view numberOf(ondemand::value value) {
        const std::string_view digits = trimmed(value.raw_json_token());
        if (const auto error = value.get_double().error()) throw simdjson::simdjson_error(error);
        return digits;
    }

    /// Returns false if the list holds more than texts and numbers.
    bool readFlatList(std::string_view json, Cell& cell) {
        ondemand::document list =
            listParser.iterate(json.data(), json.size(), json.size() + simdjson::SIMDJSON_PADDING);
        for (ondemand::value item : list.get_array()) {
            const ondemand::json_type type = item.type();
            if (type == ondemand::json_type::string)
                cell.items.emplace_back(item.get_string(true).value());
            else if (type == ondemand::json_type::number)
                cell.items.emplace_back(numberOf(item));
            else
                return false;
        }
        return true;
    }

    void readValue(ondemand::value value, const std::string& key, Cell& cell) {
        cell.clear();
        const ondemand::json_type type = value.type();
        if (type == ondemand::json_type::string) {
            cell.text = value.get_string(true).value();
        } else if (type == ondemand::json_type::number) {
            cell.text = numberOf(value);
            cell.kind = Cell::Kind::Number;
        } else if (type == ondemand::json_type::array) {
            const std::string_view json = trimmed(value.raw_json().value());
            cell.text = json;
            cell.kind = Cell::Kind::List;
            if (key == "annotations")
                cell = annotationsCell(json);
            else if (!readFlatList(json, cell))
                cell = nestedListCell(json);
        } else if (const auto word = trimmed(value.raw_json_token());
                   word == "true" || word == "false" || word == "Infinity") {
            cell.text = word;
        } else if (word != "null" && word != "NaN") {  // Python writes a missing value as NaN.
            throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
        }
    }

    void readObject(ondemand::object object, const std::string& prefix, int depth, Row& row) {
        if (depth > limits::kNesting)
            fail("the JSON is nested more than {} deep, which is the limit.", limits::kNesting);
        for (ondemand::field field : object) {
            const std::string key = prefix + std::string(field.unescaped_key(true).value());
            ondemand::value value = field.value();
            if (value.type().value() == ondemand::json_type::object) {
                // Label Studio keeps the user's own columns under `data`. They win over the task's.
                readObject(value.get_object(), key == "data" ? "" : key + ".", depth + 1, row);
            } else if (Cell& cell = cellOf(key, row); cell.empty() || depth > 0) {
                readValue(value, key, cell);
            }
        }
    }

    void readRecord(std::string_view json, Row& row) {
        padded.reserve(json.size() + simdjson::SIMDJSON_PADDING);
        padded.assign(json);
        ondemand::document record = parser.iterate(padded.data(), padded.size(), padded.capacity());
        if (json.starts_with('"'))
            cellOf("text", row).text = record.get_string(true).value();
        else if (json.starts_with('{'))
            readObject(record.get_object(), "", 0, row);
        else
            fail("this is not a JSON object. Write a record as {{\"text\": …, \"labels\": […]}}.");
        if (!record.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    }
};

JsonRowParser::JsonRowParser() : state_(std::make_unique<State>()) {}
JsonRowParser::~JsonRowParser() = default;

const std::vector<std::string>& JsonRowParser::columns() const {
    return state_->columns;
}

void JsonRowParser::parse(std::string_view json, std::size_t line, Row& row) {
    row.reset(line, state_->columns.size());
    try {
        state_->readRecord(json, row);
        return;
    } catch (const simdjson::simdjson_error&) {
        row.fault = phrase("this is not valid JSON. Look for a missing quote, comma or bracket.");
    } catch (const Error& error) {
        row.fault = error.what();
    }
    row.cells = {{.text = std::string(json)}};
}

}  // namespace taxo
