#pragma once

#include <span>

#include "core/base/text.h"

/// Which features a text has. Stored models depend on these keys.
namespace taxo::sparse {

/// A model reads no further into a text.
inline constexpr std::size_t kMaxTokens = 2000;

using FeatureKey = std::uint32_t;

/// What a model knows of a word besides the word itself.
enum class Subwords {
    Grams,  ///< Its runs of three and four characters, which survive a typo.
    Stem,   ///< Its first five characters. Long texts have words enough, and grams would cost ten times more.
};

/// Neighbouring tokens, or the first or last token in that place.
struct Phrase {
    FeatureKey key = 0;
    std::uint16_t first = 0;
    std::uint16_t length = 0;
};

constexpr FeatureKey wordKey(std::uint64_t wordHash) {
    return static_cast<FeatureKey>(wordHash >> 32);
}

/// Ascending by length.
std::vector<FeatureKey> subwordKeys(std::string_view word, Subwords kind);

/// `hashes` holds the stableHash of each token.
void findPhrases(std::span<const Token> tokens, std::span<const std::uint64_t> hashes,
                 std::vector<Phrase>& phrases);

}  // namespace taxo::sparse
