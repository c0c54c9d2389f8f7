#include "core/formats/written.h"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/base/text.h"

namespace taxo {
namespace {

std::optional<double> parsePlainNumber(std::string_view text) {
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

std::optional<double> parseGrouped(std::string_view text, std::string_view thousands,
                                   std::string_view point) {
    const std::string_view whole = text.substr(0, text.find(point));
    const auto groups = splitAt(whole, thousands);
    if (groups.size() > 1 && (groups[0].empty() || groups[0].size() > 3 || groups[0].starts_with('0')))
        return std::nullopt;
    if (std::any_of(groups.begin() + 1, groups.end(), [](auto group) { return group.size() != 3; }))
        return std::nullopt;
    const std::string_view fraction = text.substr(whole.size());
    if (contains(fraction, thousands)) return std::nullopt;
    return parsePlainNumber(replaced(whole, thousands, "") + replaced(fraction, point, "."));
}

}  // namespace

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> pieces;
    while (true) {
        const std::size_t end = separator.empty() ? std::string_view::npos : text.find(separator);
        pieces.push_back(trimmed(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + separator.size());
    }
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool isDigits(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

std::string onOneLine(std::string_view text) {
    std::string line = replaced(replaced(text, "\r\n", " "), "\u00A0", " ");
    std::erase(line, '\0');
    std::ranges::replace_if(line, [](char byte) { return byte >= '\t' && byte <= '\r'; }, ' ');
    return std::string(trimmed(line));
}

std::string composed(std::string text) {
    if (std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; })) return text;
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : text;
}

bool isCodeFence(std::string_view line) {
    return line.starts_with("```") && line.size() < 16;
}

std::optional<double> parseNumber(std::string_view text, std::optional<bool> decimalComma) {
    if (decimalComma != true)
        if (const auto plain = parsePlainNumber(text)) return plain;
    const std::string compact = replaced(folded(text), " ", "");
    const auto withPoint = parseGrouped(compact, ",", ".");
    const auto withComma = parseGrouped(compact, ".", ",");
    if (!withPoint || !withComma || withPoint == withComma) return withPoint ? withPoint : withComma;
    if (!decimalComma) return std::nullopt;
    return *decimalComma ? withComma : withPoint;
}

bool looksLikeFormula(std::string_view text) {
    const std::size_t first = text.find_first_not_of("' \t\r\n");
    return first != std::string_view::npos && contains("=+-@", text.substr(first, 1));
}

}  // namespace taxo
