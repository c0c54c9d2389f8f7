#include "core/subwords/letters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace taxo::subwords {

Letters lettersOf(std::string_view text) {
    Letters letters;
    letters.reserve(text.size());
    for (std::uint32_t begin = 0; begin < text.size(); begin = letters.back().end) {
        utf8proc_int32_t code = 0;
        const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + begin),
                                           static_cast<utf8proc_ssize_t>(text.size() - begin), &code);
        letters.push_back(size > 0 ? Letter{char32_t(code), begin, begin + std::uint32_t(size)}
                                   : Letter{0xFFFD, begin, begin + 1});
    }
    return letters;
}

std::u32string codesOf(Word word) {
    std::u32string codes(word.size(), 0);
    std::ranges::transform(word, codes.begin(), &Letter::code);
    return codes;
}

std::u32string codesOf(std::string_view text) {
    return codesOf(lettersOf(text));
}

std::string bytesOf(Word word) {
    std::string bytes;
    for (const Letter& letter : word) {
        std::array<utf8proc_uint8_t, 4> buffer{};
        const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(letter.code), buffer.data());
        bytes.append(buffer.begin(), buffer.begin() + size);
    }
    return bytes;
}

bool isSpace(char32_t code) {
    return (code >= '\t' && code <= '\r') || code == 0x85 || isOf("Z", code);
}

bool isOf(std::string_view category, char32_t code) {
    return std::string_view(utf8proc_category_string(static_cast<utf8proc_int32_t>(code)), 2)
        .starts_with(category);
}

}  // namespace taxo::subwords
