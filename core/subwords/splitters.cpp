#include <nlohmann/json.hpp>

#include <array>

#include "core/base/error.h"
#include "core/subwords/stages.h"

namespace taxo::subwords {
namespace {

bool isPunctuation(char32_t code) {
    return isOf("P", code) || (code < 0x80 && isOf("S", code));
}

Splitter atSpaces(bool punctuationApart) {
    return [punctuationApart](Word text, std::vector<Letters>& words) {
        bool inWord = false;
        for (const Letter& letter : text) {
            const bool space = isSpace(letter.code);
            const bool alone = punctuationApart && isPunctuation(letter.code);
            if (!space && (alone || !inWord)) words.emplace_back();
            if (!space) words.back().push_back(letter);
            inWord = !space && !alone;
        }
    };
}

/// SentencePiece's way: a word starts with a visible mark for the space before it.
Splitter metaspace(const Json& entry) {
    const char32_t mark = codesOf(entry.at("replacement").get<std::string>()).at(0);
    const std::string scheme =
        entry.value("prepend_scheme", entry.value("add_prefix_space", true) ? "always" : "never");
    return [mark, scheme, splits = entry.value("split", true)](Word text, std::vector<Letters>& words) {
        if (text.empty()) return;
        const Letter& first = text.front();
        words.emplace_back();
        if ((scheme == "always" || (scheme == "first" && first.begin == 0)) && first.code != ' ' &&
            first.code != mark)
            words.back().push_back({mark, first.begin, first.begin});
        for (const Letter& letter : text) {
            const bool isMark = letter.code == ' ' || letter.code == mark;
            if (isMark && splits && !words.back().empty()) words.emplace_back();
            words.back().push_back(isMark ? letter.as(mark) : letter);
        }
    };
}

/// GPT-2's words: an English contraction, or a run of letters, of digits or of signs with the space before
/// it, or white space but for its last character.
std::size_t firstWordLength(std::u32string_view text) {
    for (const std::u32string_view ending : {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"})
        if (text.starts_with(ending)) return ending.size();
    enum Kind { Space, Alphabetic, Numeric, Sign };
    const auto kindAt = [&](std::size_t at) {
        if (isSpace(text[at])) return Space;
        return isOf("L", text[at]) ? Alphabetic : isOf("N", text[at]) ? Numeric : Sign;
    };
    std::size_t length = text[0] == ' ' && text.size() > 1 ? 1 : 0;
    const Kind kind = kindAt(length);
    while (length < text.size() && kindAt(length) == kind) ++length;
    return kind == Space && length > 1 && length < text.size() ? length - 1 : length;
}

/// Each byte stands as a printable letter: itself where it is one, and else one from U+0100 on.
Letters printableBytes(Word word) {
    static constexpr auto kLetters = [] {
        std::array<char32_t, 256> letters{};
        char32_t spare = 256;
        for (char32_t byte = 0; byte < 256; ++byte)
            letters[byte] = (byte > ' ' && byte <= '~') || (byte > 0xA0 && byte != 0xAD) ? byte : spare++;
        return letters;
    }();
    Letters result;
    for (const Letter& letter : word)
        for (const unsigned char byte : bytesOf({&letter, 1})) result.push_back(letter.as(kLetters[byte]));
    return result;
}

Splitter byteLevel(const Json& entry) {
    return [prefixed = entry.value("add_prefix_space", true), splits = entry.value("use_regex", true)](
               Word stretch, std::vector<Letters>& words) {
        Letters text(stretch.begin(), stretch.end());
        if (prefixed && !text.empty() && text[0].code != ' ')
            text.insert(text.begin(), {' ', text[0].begin, text[0].begin});
        const std::u32string codes = codesOf(text);
        for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
            length = splits ? firstWordLength(std::u32string_view(codes).substr(at)) : text.size();
            words.push_back(printableBytes(Word(text).subspan(at, length)));
        }
    };
}

Splitter inTurn(std::vector<Splitter> steps) {
    return [steps = std::move(steps)](Word text, std::vector<Letters>& words) {
        if (text.empty()) return;
        std::vector<Letters> pieces{{text.begin(), text.end()}};
        for (const Splitter& step : steps)
            for (const Letters& piece : std::exchange(pieces, {})) step(piece, pieces);
        std::ranges::move(pieces, std::back_inserter(words));
    };
}

}  // namespace

Splitter makeSplitter(const Json& entry) {
    if (entry.is_null()) return inTurn({});
    const auto type = entry.at("type").get<std::string>();
    if (type == "BertPreTokenizer") return atSpaces(true);
    if (type == "WhitespaceSplit") return atSpaces(false);
    if (type == "Metaspace") return metaspace(entry);
    if (type == "ByteLevel") return byteLevel(entry);
    if (type != "Sequence") fail("its pre-tokenizer is {}", type);
    std::vector<Splitter> steps;
    for (const Json& step : entry.at("pretokenizers")) steps.push_back(makeSplitter(step));
    return inTurn(std::move(steps));
}

}  // namespace taxo::subwords
