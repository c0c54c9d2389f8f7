#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace taxo::subwords {

/// A code point, and the bytes of the user's text that it came from.
struct Letter {
    char32_t code = 0;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    Letter as(char32_t other) const { return {other, begin, end}; }
};

using Letters = std::vector<Letter>;
using Word = std::span<const Letter>;

/// Bytes that aren't UTF-8 become U+FFFD.
Letters lettersOf(std::string_view text);
std::u32string codesOf(Word word);
std::u32string codesOf(std::string_view text);
std::string bytesOf(Word word);

/// Unicode's White_Space.
bool isSpace(char32_t code);
/// Whether the general category starts like this: "L" for letters, "Mn" for non-spacing marks.
bool isOf(std::string_view category, char32_t code);

}  // namespace taxo::subwords
