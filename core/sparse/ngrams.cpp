#include "core/sparse/ngrams.h"

#include "core/base/hash.h"

namespace taxo::sparse {
namespace {

constexpr std::size_t kMaxCharacters = 40;
constexpr std::size_t kStemCharacters = 6;  // With the opening bracket.
constexpr std::uint64_t kTextEdge = 1;

bool isSingleGlyph(const Token& token) {
    return static_cast<unsigned char>(token.text[0]) >= 0xE0 && hasUnspacedScript(token.text);
}

std::uint64_t joined(std::uint64_t left, std::uint64_t right) {
    return mixBits(left * 3 + right);
}

}  // namespace

std::vector<FeatureKey> subwordKeys(std::string_view word, Subwords kind) {
    const std::string marked = "<" + std::string(word) + ">";
    std::vector<std::size_t> starts;
    for (std::size_t at = 0; at <= marked.size() && starts.size() <= kMaxCharacters; ++at)
        if ((marked[at] & 0xC0) != 0x80) starts.push_back(at);

    std::vector<FeatureKey> keys;
    const auto add = [&](std::size_t first, std::size_t length) {
        const auto run =
            std::string_view(marked).substr(starts[first], starts[first + length] - starts[first]);
        keys.push_back(static_cast<FeatureKey>(stableHash(run)));
    };
    if (kind == Subwords::Stem) {
        add(0, std::min(kStemCharacters, starts.size() - 1));
        return keys;
    }
    keys.reserve(2 * starts.size());
    for (const std::size_t length : {3, 4})
        for (std::size_t first = 0; first + length < starts.size(); ++first) add(first, length);
    return keys;
}

void findPhrases(std::span<const Token> tokens, std::span<const std::uint64_t> hashes,
                 std::vector<Phrase>& phrases) {
    phrases.clear();
    if (tokens.empty()) return;
    const auto add = [&](std::uint64_t hash, std::size_t first, std::uint16_t length) {
        phrases.push_back({wordKey(hash), static_cast<std::uint16_t>(first), length});
    };
    add(joined(kTextEdge, hashes.front()), 0, 1);
    add(joined(hashes.back(), kTextEdge), tokens.size() - 1, 1);
    int glyphs = 0;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        glyphs = isSingleGlyph(tokens[at]) ? glyphs + 1 : 0;
        if (at >= 1) add(joined(hashes[at - 1], hashes[at]), at - 1, 2);
        // Where a token is one character, a word often takes three.
        if (glyphs >= 3) add(joined(joined(hashes[at - 2], hashes[at - 1]), hashes[at]), at - 2, 3);
    }
}

}  // namespace taxo::sparse
