#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small facts about text as people write it in files.
namespace taxo {

/// The trimmed pieces between separators, empty ones included. They point into `text`.
std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator);

bool contains(std::string_view text, std::string_view part);
bool isDigits(std::string_view text);
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

/// Trimmed, with a space for each tab and line break.
std::string onOneLine(std::string_view text);

/// With each accent and its letter as one character (NFC), as a Mac may not have written them.
std::string composed(std::string text);

/// A line of ``` that came along from a chat or a README.
bool isCodeFence(std::string_view line);

/// A finite number. `1,234` is read only once `decimalComma` says which of its two meanings it has.
std::optional<double> parseNumber(std::string_view text, std::optional<bool> decimalComma = std::nullopt);

/// Spreadsheets run a CSV cell that starts with = + - or @, unless an apostrophe comes first. Apostrophes
/// that are already there are looked past, so that adding one can be undone.
bool looksLikeFormula(std::string_view text);

}  // namespace taxo
