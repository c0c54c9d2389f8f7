#include "core/sparse/vocabulary.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/sparse/arrays.h"

namespace taxo::sparse {
namespace {

constexpr std::size_t kLongTextTokens = 50;
constexpr std::size_t kMaxFeatures = 1'000'000;
constexpr std::size_t kMaxListedWords = 50'000;

Subwords subwordsFor(std::span<const std::string_view> texts) {
    const std::size_t stride = texts.size() / 500 + 1;
    std::size_t tokens = 0;
    std::size_t sampled = 0;
    for (std::size_t at = 0; at < texts.size(); at += stride, ++sampled)
        tokens += tokenize(texts[at], kMaxTokens).size();
    return tokens > kLongTextTokens * sampled ? Subwords::Stem : Subwords::Grams;
}

/// Counts the texts that have each feature.
class Census {
public:
    struct Tally {
        std::uint32_t texts = 0;
        std::uint32_t lastText = 0;
        bool isPhrase = false;
        bool inName = false;
    };
    struct Word {
        std::string text;
        std::vector<Feature> features;  ///< The word's own comes first.
    };

    explicit Census(Subwords subwords) : subwords_(subwords) {}

    void add(std::string_view text, bool isName) {
        ++texts;
        const std::vector<Token> tokens = tokenize(text, kMaxTokens);
        hashes_.clear();
        for (const Token& token : tokens) {
            hashes_.push_back(stableHash(token.text));
            for (const Feature feature : word(token.text, hashes_.back()).features) count(feature, isName);
        }
        findPhrases(tokens, hashes_, phrases_);
        for (const Phrase& phrase : phrases_) count(featureOf(phrase.key, true), isName);
    }

    std::uint32_t texts = 0;
    KeyTable<FeatureKey> features;
    std::vector<Tally> tallies;
    std::vector<Word> words;

private:
    Feature featureOf(FeatureKey key, bool isPhrase) {
        const Feature feature = features.add(key);
        if (feature == tallies.size()) tallies.push_back({.isPhrase = isPhrase});
        return feature;
    }

    const Word& word(const std::string& text, std::uint64_t hash) {
        const std::uint32_t number = wordNumbers_.add(hash);
        if (number < words.size()) return words[number];
        Word& added = words.emplace_back(Word{text, {featureOf(wordKey(hash), false)}});
        for (const FeatureKey key : subwordKeys(text, subwords_))
            added.features.push_back(featureOf(key, false));
        return added;
    }

    void count(Feature feature, bool isName) {
        Tally& tally = tallies[feature];
        tally.texts += tally.lastText != texts ? 1 : 0;
        tally.lastText = texts;
        tally.inName |= isName;
    }

    Subwords subwords_;
    KeyTable<std::uint64_t> wordNumbers_;
    std::vector<std::uint64_t> hashes_;
    std::vector<Phrase> phrases_;
};

/// A phrase counts as half a word here, and so goes first.
std::uint32_t support(const Census::Tally& tally) {
    return tally.isPhrase ? tally.texts : 2 * tally.texts;
}

std::uint32_t leastSupport(const Census& census, Subwords subwords) {
    const std::uint32_t least = subwords == Subwords::Stem ? 2 : 1;
    if (census.tallies.size() <= kMaxFeatures) return least;
    std::vector<std::uint32_t> supports;
    supports.reserve(census.tallies.size());
    for (const auto& tally : census.tallies) supports.push_back(support(tally));
    std::ranges::nth_element(supports, supports.begin() + kMaxFeatures, std::greater());
    return std::max(least, supports[kMaxFeatures] + 1);
}

std::vector<std::uint8_t> listWords(const Census& census) {
    std::vector<std::uint8_t> list;
    std::size_t listed = 0;
    for (const Census::Word& word : census.words) {
        const Census::Tally& tally = census.tallies[word.features.front()];
        if (!tally.inName && (tally.texts < 2 || listed++ >= kMaxListedWords)) continue;
        list.insert(list.end(), word.text.begin(), word.text.end());
        list.push_back('\n');
    }
    return list;
}

}  // namespace

Vocabulary::Vocabulary(std::span<const std::string_view> texts, std::span<const std::string_view> names)
    : subwords_(subwordsFor(texts)) {
    Census census(subwords_);
    for (const std::string_view text : texts) census.add(text, false);
    for (const std::string_view name : names) census.add(name, true);

    const auto rarityOf = [&](std::uint32_t count) {
        const double inverse = std::log((2.0 + census.texts) / (1.0 + count)) + 1;
        return static_cast<std::uint8_t>(std::lround(std::pow(inverse, 0.75) / kRarityStep));
    };
    rarest_ = rarityOf(1);
    const std::uint32_t least = leastSupport(census, subwords_);
    for (Feature feature = 0; feature < census.tallies.size(); ++feature) {
        const Census::Tally& tally = census.tallies[feature];
        if (support(tally) < least && !tally.inName) continue;
        table_.add(census.features.keys()[feature]);
        rarity_.push_back(tally.texts == 1 ? rarest_ : rarityOf(tally.texts));
    }
    words_ = listWords(census);
}

Vocabulary::Vocabulary(const TensorFile& file) : words_(loadArray<std::uint8_t>(file, "vocabulary.words")) {
    const auto keys = loadArray<FeatureKey>(file, "vocabulary.keys");
    table_.reserve(keys.size());
    for (const FeatureKey key : keys) table_.add(key);
    rarity_ = loadArray<std::uint8_t>(file, "vocabulary.rarity", table_.size());
    rarest_ = loadArray<std::uint8_t>(file, "vocabulary.rarest", 1)[0];
    subwords_ = loadArray<std::uint8_t>(file, "vocabulary.stems", 1)[0] ? Subwords::Stem : Subwords::Grams;
}

void Vocabulary::save(TensorFile& file) const {
    saveArray(file, "vocabulary.keys", table_.keys());
    saveArray(file, "vocabulary.rarity", rarity_);
    saveArray<std::uint8_t>(file, "vocabulary.rarest", {rarest_});
    saveArray<std::uint8_t>(file, "vocabulary.stems", {subwords_ == Subwords::Stem});
    saveArray(file, "vocabulary.words", words_);
}

std::vector<std::string_view> Vocabulary::words() const {
    std::vector<std::string_view> words;
    std::string_view rest(reinterpret_cast<const char*>(words_.data()), words_.size());
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        words.push_back(rest.substr(0, end));
        rest.remove_prefix(end + 1);
    }
    return words;
}

}  // namespace taxo::sparse
