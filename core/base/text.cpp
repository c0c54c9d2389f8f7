#include "core/base/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace taxo {
namespace {

enum class Role { Space, Separator, Letter, Mark, Alone };

struct Character {
    std::int32_t code = 0;
    std::size_t bytes = 1;
};

Character characterAt(std::string_view text, std::size_t offset) {
    const auto* start = reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset);
    if (*start < 0x80) return {*start, 1};
    std::int32_t code = 0;
    const auto bytes = utf8proc_iterate(start, static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
    return bytes > 0 ? Character{code, static_cast<std::size_t>(bytes)} : Character{-1, 1};
}

bool isUnspaced(std::int32_t code) {
    // Thai and Lao, Myanmar, Khmer, kana, Han (three blocks), half-width kana.
    constexpr std::array<std::pair<int, int>, 8> kBlocks{{{0x0E00, 0x0EFF},
                                                          {0x1000, 0x109F},
                                                          {0x1780, 0x17FF},
                                                          {0x3040, 0x30FF},
                                                          {0x3400, 0x9FFF},
                                                          {0xF900, 0xFAFF},
                                                          {0x20000, 0x323AF},
                                                          {0xFF66, 0xFF9F}}};
    return std::ranges::any_of(kBlocks,
                               [&](auto block) { return code >= block.first && code <= block.second; });
}

Role roleOf(std::int32_t code) {
    if (code < 0x80) {
        if ((code >= '0' && code <= '9') || ((code | 0x20) >= 'a' && (code | 0x20) <= 'z'))
            return Role::Letter;
        return code == ' ' || (code >= '\t' && code <= '\r') ? Role::Space : Role::Separator;
    }
    const auto category = utf8proc_category(code);
    if (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME) return Role::Mark;
    if (category == UTF8PROC_CATEGORY_CF) return code == 0x200B ? Role::Separator : Role::Mark;
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO)
        return isUnspaced(code) ? Role::Alone : Role::Letter;
    if (category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP) return Role::Space;
    return category == UTF8PROC_CATEGORY_SO && code >= 0x2600 && code != 0xFFFD ? Role::Alone
                                                                                : Role::Separator;
}

std::string caseFolded(std::string_view text) {
    if (std::ranges::any_of(text, [](char byte) { return (byte & 0x80) != 0; })) {
        constexpr int kOptions =
            UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
        utf8proc_uint8_t* mapped = nullptr;
        const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &mapped,
                                       static_cast<utf8proc_option_t>(kOptions));
        const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
        if (size >= 0) return {reinterpret_cast<const char*>(mapped), static_cast<std::size_t>(size)};
    }
    std::string result(text);
    for (char& byte : result)
        if (byte >= 'A' && byte <= 'Z') byte += 'a' - 'A';
    return result;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    while (!text.empty()) {
        const Character first = characterAt(text, 0);
        if (roleOf(first.code) != Role::Space) break;
        text.remove_prefix(first.bytes);
    }
    while (!text.empty()) {
        std::size_t last = text.size() - 1;
        while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
        if (roleOf(characterAt(text, last).code) != Role::Space) break;
        text = text.substr(0, last);
    }
    return text;
}

std::string folded(std::string_view text) {
    std::string result = caseFolded(text);
    std::size_t size = 0;
    for (const char byte : result) {
        const bool space = byte == ' ' || (byte >= '\t' && byte <= '\r');
        if (!space)
            result[size++] = byte;
        else if (size > 0 && result[size - 1] != ' ')
            result[size++] = ' ';
    }
    result.resize(size > 0 && result[size - 1] == ' ' ? size - 1 : size);
    return result;
}

std::vector<Token> tokenize(std::string_view text, std::size_t maxTokens) {
    std::vector<Token> tokens;
    tokens.reserve(std::min(maxTokens, text.size() / 5 + 1));
    std::size_t offset = 0;
    while (offset < text.size() && tokens.size() < maxTokens) {
        const std::size_t begin = offset;
        const Character first = characterAt(text, offset);
        const Role role = roleOf(first.code);
        offset += first.bytes;
        if (role != Role::Letter && role != Role::Alone) continue;
        while (offset < text.size()) {
            const Character next = characterAt(text, offset);
            const Role nextRole = roleOf(next.code);
            if (nextRole != Role::Mark && (role != Role::Letter || nextRole != Role::Letter)) break;
            offset += next.bytes;
        }
        tokens.push_back({caseFolded(text.substr(begin, offset - begin)), static_cast<std::uint32_t>(begin),
                          static_cast<std::uint32_t>(offset)});
    }
    return tokens;
}

bool hasUnspacedScript(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const Character character = characterAt(text, offset);
        if (isUnspaced(character.code)) return true;
        offset += character.bytes;
    }
    return false;
}

}  // namespace taxo
