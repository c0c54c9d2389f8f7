#pragma once

#include <optional>
#include <string_view>

#include "core/formats/table.h"

namespace taxo {

/// The length of the object, list or string that `text` starts with, or nothing if it is cut off.
/// Fails past the limit on nesting.
std::optional<std::size_t> jsonValueLength(std::string_view text);

void appendJsonString(std::string& json, std::string_view text);
/// `"key":value`, after a comma unless the object has just been opened.
void appendJsonMember(std::string& json, std::string_view key, const Cell& value);

/// The members of two objects. The second wins.
std::string mergedObjects(const std::string& first, const std::string& second);

Cell listCell(std::vector<std::string> items);
Cell numberCell(double value);

/// A list of lists or objects, with the labels in it as its items: `[["A", "B"]]` holds `A > B`.
Cell nestedListCell(std::string_view json);
/// The labels of a Label Studio task's last annotation that counts. Empty without one.
Cell annotationsCell(std::string_view json);
/// The items of a list that JSON or Python wrote into a cell of text, such as `['a', 'b']`.
std::optional<std::vector<std::string>> parseListLiteral(std::string_view text);

}  // namespace taxo
