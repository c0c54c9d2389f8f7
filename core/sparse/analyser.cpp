#include "core/sparse/analyser.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/base/parallel.h"

namespace taxo::sparse {
namespace {

constexpr float kPhraseWeight = 0.7F;
constexpr std::size_t kRememberedWords = 200'000;

float damped(std::size_t count) {
    return count == 1 ? 1 : 1 + std::log(static_cast<float>(count));
}

}  // namespace

const Bag& Analyser::analyse(std::span<const Token> tokens) {
    const float ofWords = addWords(tokens);
    bag_.length = std::sqrt(ofWords + addPhrases(tokens));
    for (Bag::Word& word : bag_.words) word.scale /= bag_.length;
    for (Bag::KnownPhrase& phrase : bag_.phrases) phrase.value /= bag_.length;
    return bag_;
}

std::uint32_t Analyser::wordNumber(const std::string& text, std::uint64_t hash) {
    const std::uint32_t number = wordNumbers_.add(hash);
    if (number < words_.size()) return number;

    Word word;
    const auto add = [&](FeatureKey key, float weight) {
        const Feature feature = vocabulary_->find(key);
        const float value = weight * vocabulary_->rarity(feature);
        word.squaredLength += value * value;
        if (feature != kUnknown) features_.items.push_back({feature, value});
        return feature != kUnknown;
    };
    const bool known = add(wordKey(hash), 1);
    word.rarity = std::sqrt(word.squaredLength) / vocabulary_->rarity(kUnknown);
    const std::vector<FeatureKey> keys = subwordKeys(text, vocabulary_->subwords());
    // Between each word and each subword counting alike.
    const float weight = std::pow(static_cast<float>(keys.size()), -0.25F);
    // Any jumble has some known short subwords, so only the longer half shows familiarity.
    const std::size_t shorter = keys.size() > 1 ? (keys.size() + 1) / 2 : 0;
    for (std::size_t at = 0; at < keys.size(); ++at)
        if (add(keys[at], weight) && at >= shorter) word.familiarity += 1.0F / (keys.size() - shorter);
    if (known) word.familiarity = 1;
    features_.endRow();
    words_.push_back(word);
    return number;
}

float Analyser::addWords(std::span<const Token> tokens) {
    bag_.words.clear();
    bag_.wordOfToken.clear();
    hashes_.clear();
    for (const Token& token : tokens) {
        hashes_.push_back(stableHash(token.text));
        const std::uint32_t number = wordNumber(token.text, hashes_.back());
        std::uint16_t& place = words_[number].placeInBag;
        if (place >= bag_.words.size() || bag_.words[place].number != number) {
            place = static_cast<std::uint16_t>(bag_.words.size());
            bag_.words.push_back({number, 0, 0, static_cast<std::uint16_t>(bag_.wordOfToken.size())});
        }
        ++bag_.words[place].count;
        bag_.wordOfToken.push_back(place);
    }
    float squaredLength = 0;
    bag_.familiarity = 0;
    for (Bag::Word& word : bag_.words) {
        word.scale = damped(word.count);
        squaredLength += word.scale * word.scale * words_[word.number].squaredLength;
        bag_.familiarity = std::max(bag_.familiarity, words_[word.number].familiarity);
    }
    return squaredLength;
}

float Analyser::addPhrases(std::span<const Token> tokens) {
    findPhrases(tokens, hashes_, phrases_);
    std::ranges::sort(phrases_, {}, &Phrase::key);
    bag_.phrases.clear();
    float squaredLength = 0;
    for (std::size_t first = 0, end = 0; first < phrases_.size(); first = end) {
        while (end < phrases_.size() && phrases_[end].key == phrases_[first].key) ++end;
        const Feature feature = vocabulary_->find(phrases_[first].key);
        const float value = kPhraseWeight * vocabulary_->rarity(feature) * damped(end - first);
        squaredLength += value * value;
        for (std::size_t at = first; at < end && feature != kUnknown; ++at)
            bag_.phrases.push_back({feature, value / (end - first), phrases_[at].first, phrases_[at].length});
    }
    return squaredLength;
}

TextVectors::TextVectors(const Vocabulary& vocabulary, std::span<const std::string_view> texts)
    : featureCount_(vocabulary.size()),
      chunks_((texts.size() + kChunk - 1) / kChunk),
      lengths_(texts.size()) {
    std::vector<Analyser> analysers(threadCount(), Analyser(vocabulary));
    std::vector<SparseSum> sums(threadCount(), SparseSum(featureCount_));
    std::vector<Rows<Entry>> drafts(threadCount());
    parallelFor(chunks_.size(), [&](std::size_t chunk, int thread) {
        Analyser& analyser = analysers[thread];
        SparseSum& sum = sums[thread];
        Rows<Entry>& draft = drafts[thread];
        if (analyser.wordCount() > kRememberedWords) analyser.forgetWords();
        for (std::size_t text = chunk * kChunk; text < std::min(texts.size(), (chunk + 1) * kChunk); ++text) {
            const Bag& bag = analyser.analyse(tokenize(texts[text], kMaxTokens));
            sum.clear();
            for (const Bag::Word& word : bag.words)
                for (const Entry& entry : analyser.features(word.number))
                    sum.add(entry.index, entry.value * word.scale);
            for (const Bag::KnownPhrase& phrase : bag.phrases) sum.add(phrase.feature, phrase.value);
            draft.addRow(sum.entries());
            lengths_[text] = bag.length;
        }
        chunks_[chunk] = draft;  // A copy has no spare capacity.
        draft.items.clear();
        draft.ends.clear();
    });
}

}  // namespace taxo::sparse
