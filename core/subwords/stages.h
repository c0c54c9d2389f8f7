#pragma once

#include <functional>

#include "core/base/json.h"
#include "core/subwords/letters.h"

/// The stages of a tokenizer.json, each made from its entry there. A kind that isn't known is an Error.
namespace taxo::subwords {

struct Subword {
    std::int32_t id = 0;
    std::uint32_t begin = 0;  ///< Byte offsets in the text.
    std::uint32_t end = 0;
};

inline Subword subwordOf(std::int32_t id, Word word) {
    return {id, word.front().begin, word.back().end};
}

using Normaliser = std::function<Letters(Word)>;
/// Appends the words of a stretch of text, none of them empty.
using Splitter = std::function<void(Word, std::vector<Letters>&)>;
/// Appends a word's subwords.
using Cutter = std::function<void(Word, std::vector<Subword>&)>;

Normaliser makeNormaliser(const Json& entry);
/// SentencePiece's replacement rules, from their trie in Base64.
Normaliser makeCharacterMap(std::string_view base64);
Splitter makeSplitter(const Json& entry);
Cutter makeCutter(const Json& entry);

}  // namespace taxo::subwords
