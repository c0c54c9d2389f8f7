#include <utf8proc.h>

#include <cstring>
#include <optional>

#include "core/base/error.h"
#include "core/subwords/stages.h"

namespace taxo::subwords {
namespace {

std::string fromBase64(std::string_view text) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string bytes;
    std::size_t bits = 0;
    int count = 0;
    for (const char digit : text.substr(0, text.find('='))) {
        bits = bits << 6 | (kDigits.find(digit) & 63);
        count += 6;
        if (count < 8) continue;
        count -= 8;
        bytes.push_back(static_cast<char>(bits >> count));
    }
    return bytes;
}

/// The trie's size in bytes, a double-array trie over UTF-8, and then the replacements, each ended by a zero.
class CharacterMap {
public:
    explicit CharacterMap(std::string bytes) : bytes_(std::move(bytes)) {
        if (bytes_.size() >= kUnit) std::memcpy(&trieBytes_, bytes_.data(), kUnit);
        if (bytes_.size() < kUnit + trieBytes_) fail("its character map is cut short");
    }

    /// As Hugging Face's tokenizers have it: a short grapheme is looked up whole, and else letter by letter.
    Letters operator()(Word text) const {
        Letters result;
        utf8proc_int32_t state = 0;
        for (std::size_t first = 0, last = 1; first < text.size(); ++last) {
            if (last < text.size() &&
                !utf8proc_grapheme_break_stateful(int(text[last - 1].code), int(text[last].code), &state))
                continue;
            const Word grapheme = text.subspan(first, last - first);
            if (bytesOf(grapheme).size() >= 6 || !replace(grapheme, result))
                for (const Letter& letter : grapheme)
                    if (!replace({&letter, 1}, result)) result.push_back(letter);
            first = last;
        }
        return result;
    }

private:
    static constexpr std::size_t kUnit = sizeof(std::uint32_t);

    bool replace(Word word, Letters& result) const {
        const auto offset = findShortest(bytesOf(word));
        if (!offset || *offset >= bytes_.size()) return false;
        for (const Letter& letter : lettersOf(bytes_.c_str() + *offset))
            result.push_back({letter.code, word.front().begin, word.back().end});
        return true;
    }

    std::optional<std::size_t> findShortest(std::string_view key) const {
        const auto children = [](std::uint32_t node) { return (node >> 10) << ((node & 0x200) >> 6); };
        std::uint32_t place = children(unit(0));
        for (const unsigned char byte : key) {
            place ^= byte;
            const std::uint32_t node = unit(place);
            if (byte == 0 || (node & 0x800000FF) != byte) break;
            place ^= children(node);
            if (node & 0x100) return kUnit + trieBytes_ + (unit(place) & 0x7FFFFFFF);
        }
        return std::nullopt;
    }

    std::uint32_t unit(std::size_t place) const {
        std::uint32_t node = 0;
        if (place < trieBytes_ / kUnit) std::memcpy(&node, bytes_.data() + kUnit * (place + 1), kUnit);
        return node;
    }

    std::string bytes_;
    std::uint32_t trieBytes_ = 0;
};

}  // namespace

Normaliser makeCharacterMap(std::string_view base64) {
    return CharacterMap(fromBase64(base64));
}

}  // namespace taxo::subwords
