#include <utf8proc.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/subwords/stages.h"

namespace taxo::subwords {
namespace {

/// `rule(letter, result)` appends what takes each letter's place.
template <class Rule>
Letters mapped(Word text, Rule rule) {
    Letters result;
    result.reserve(text.size());
    for (const Letter& letter : text) rule(letter, result);
    return result;
}

Letters cleaned(Word text) {
    return mapped(text, [](const Letter& letter, Letters& result) {
        const char32_t code = letter.code;
        const bool breaks = code == '\t' || code == '\n' || code == '\r';
        if (code == 0xFFFD || (!breaks && isOf("C", code) && !isOf("Cn", code))) return;
        result.push_back(isSpace(code) ? letter.as(' ') : letter);
    });
}

Letters ideographsApart(Word text) {
    static constexpr std::array<std::pair<char32_t, char32_t>, 7> kBlocks{{{0x3400, 0x4DBF},
                                                                           {0x4E00, 0x9FFF},
                                                                           {0xF900, 0xFAFF},
                                                                           {0x20000, 0x2A6DF},
                                                                           {0x2A700, 0x2B81F},
                                                                           {0x2B920, 0x2CEAF},
                                                                           {0x2F800, 0x2FA1F}}};
    return mapped(text, [](const Letter& letter, Letters& result) {
        const auto holds = [&](auto block) {
            return letter.code >= block.first && letter.code <= block.second;
        };
        if (std::ranges::any_of(kBlocks, holds))
            result.insert(result.end(), {letter.as(' '), letter, letter.as(' ')});
        else
            result.push_back(letter);
    });
}

Letters lowered(Word text) {
    return mapped(text, [](const Letter& letter, Letters& result) {
        result.push_back(letter.as(utf8proc_tolower(static_cast<utf8proc_int32_t>(letter.code))));
        if (letter.code == U'İ') result.push_back(letter.as(0x307));  // The one letter that lowers to two.
    });
}

Normaliser without(const char* category) {
    return [category](Word text) {
        return mapped(text, [&](const Letter& letter, Letters& result) {
            if (!isOf(category, letter.code)) result.push_back(letter);
        });
    };
}

/// Normalises each stretch from one ASCII letter to the next by itself, to keep track of the offsets.
Normaliser unicodeForm(utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
    return [form](Word text) {
        Letters result;
        for (auto first = text.begin(); first != text.end();) {
            const auto last =
                std::find_if(first + 1, text.end(), [](const Letter& letter) { return letter.code < 0x80; });
            if (first->code < 0x80 && (last == first + 1 || !isOf("M", first[1].code))) {
                result.push_back(*first++);
                continue;
            }
            const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
                form(reinterpret_cast<const utf8proc_uint8_t*>(bytesOf({first, last}).c_str())), std::free);
            if (!normal) throw std::bad_alloc();
            const Letters letters = lettersOf(reinterpret_cast<const char*>(normal.get()));
            for (std::size_t i = 0; i < letters.size(); ++i)
                result.push_back(first[(last - first) * i / letters.size()].as(letters[i].code));
            first = last;
        }
        return result;
    };
}

Normaliser stripping(bool left, bool right) {
    return [left, right](Word text) {
        while (left && !text.empty() && isSpace(text.front().code)) text = text.subspan(1);
        while (right && !text.empty() && isSpace(text.back().code)) text = text.first(text.size() - 1);
        return Letters(text.begin(), text.end());
    };
}

/// Of regular expressions, only the one that SentencePiece models use: runs of spaces.
Normaliser replacing(const Json& entry) {
    const Json& pattern = entry.at("pattern");
    const bool runs = pattern.value("Regex", "") == " {2,}";
    const std::u32string wanted = runs ? U"  " : codesOf(pattern.value("String", ""));
    if (wanted.empty()) fail("its normalizer replaces {}", pattern.dump());
    return [runs, wanted, content = codesOf(entry.at("content").get<std::string>())](Word text) {
        const std::u32string codes = codesOf(text);
        Letters result;
        for (std::size_t at = 0; at < text.size();) {
            if (codes.compare(at, wanted.size(), wanted) != 0) {
                result.push_back(text[at++]);
                continue;
            }
            for (const char32_t code : content) result.push_back(text[at].as(code));
            at = runs ? codes.find_first_not_of(' ', at) : at + wanted.size();
        }
        return result;
    };
}

Normaliser chained(std::vector<Normaliser> steps) {
    return [steps = std::move(steps)](Word text) {
        Letters result(text.begin(), text.end());
        for (const Normaliser& step : steps) result = step(result);
        return result;
    };
}

Normaliser bertNormaliser(const Json& entry) {
    const bool lowers = entry.value("lowercase", true);
    const Json accents = entry.value("strip_accents", Json());
    std::vector<Normaliser> steps;
    if (entry.value("clean_text", true)) steps.emplace_back(cleaned);
    if (entry.value("handle_chinese_chars", true)) steps.emplace_back(ideographsApart);
    if (accents.is_null() ? lowers : accents.get<bool>())
        steps.insert(steps.end(), {unicodeForm(utf8proc_NFD), without("Mn")});
    if (lowers) steps.emplace_back(lowered);
    return chained(std::move(steps));
}

}  // namespace

Normaliser makeNormaliser(const Json& entry) {
    if (entry.is_null()) return chained({});
    const auto type = entry.at("type").get<std::string>();
    if (type == "BertNormalizer") return bertNormaliser(entry);
    if (type == "Precompiled") return makeCharacterMap(entry.at("precompiled_charsmap").get<std::string>());
    if (type == "Lowercase") return lowered;
    if (type == "StripAccents") return without("M");
    if (type == "NFC") return unicodeForm(utf8proc_NFC);
    if (type == "NFD") return unicodeForm(utf8proc_NFD);
    if (type == "NFKC") return unicodeForm(utf8proc_NFKC);
    if (type == "NFKD") return unicodeForm(utf8proc_NFKD);
    if (type == "Strip") return stripping(entry.at("strip_left"), entry.at("strip_right"));
    if (type == "Replace") return replacing(entry);
    if (type != "Sequence") fail("its normalizer is {}", type);
    std::vector<Normaliser> steps;
    for (const Json& step : entry.at("normalizers")) steps.push_back(makeNormaliser(step));
    return chained(std::move(steps));
}

}  // namespace taxo::subwords
