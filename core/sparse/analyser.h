#pragma once

#include "core/sparse/rows.h"
#include "core/sparse/vocabulary.h"

namespace taxo::sparse {

/// A text's TF-IDF vector, as a sum of word vectors and phrases. Its length is taken as if the words shared
/// no feature, so whatever is linear in the text can be computed once for each word.
struct Bag {
    struct Word {
        std::uint32_t number = 0;  ///< In the analyser.
        float scale = 0;
        std::uint16_t count = 0;
        std::uint16_t firstToken = 0;
    };
    struct KnownPhrase {
        Feature feature = 0;
        float value = 0;  ///< A repeated phrase shares its value among its places.
        std::uint16_t first = 0;
        std::uint16_t length = 0;
    };

    std::vector<Word> words;  ///< Distinct.
    std::vector<std::uint16_t> wordOfToken;
    std::vector<KnownPhrase> phrases;
    float length = 0;       ///< Before scaling to 1.
    float familiarity = 0;  ///< That of the most familiar word.
};

/// Turns tokens into bags, and remembers the words that it has met. One for each thread.
class Analyser {
public:
    explicit Analyser(const Vocabulary& vocabulary) : vocabulary_(&vocabulary) {}

    /// Valid until the next call.
    const Bag& analyse(std::span<const Token> tokens);

    /// The known features of a word.
    std::span<const Entry> features(std::uint32_t word) const { return features_[word]; }
    /// From near 0 for the commonest word to 1.
    float rarity(std::uint32_t word) const { return words_[word].rarity; }
    std::size_t wordCount() const { return words_.size(); }
    void forgetWords() { *this = Analyser(*vocabulary_); }

private:
    struct Word {
        float squaredLength = 0;
        float rarity = 0;
        float familiarity = 0;  ///< 1 for a known word, and less the fewer of its subwords are known.
        std::uint16_t placeInBag = 0;
    };

    std::uint32_t wordNumber(const std::string& text, std::uint64_t hash);
    float addWords(std::span<const Token> tokens);
    float addPhrases(std::span<const Token> tokens);

    const Vocabulary* vocabulary_;
    KeyTable<std::uint64_t> wordNumbers_;
    std::vector<Word> words_;
    Rows<Entry> features_;
    Bag bag_;
    std::vector<std::uint64_t> hashes_;
    std::vector<Phrase> phrases_;
};

/// Texts as vectors of about unit length, indexed by feature.
class TextVectors {
public:
    TextVectors(const Vocabulary& vocabulary, std::span<const std::string_view> texts);

    std::size_t size() const { return lengths_.size(); }
    Feature featureCount() const { return featureCount_; }
    std::span<const Entry> operator[](std::size_t text) const {
        return chunks_[text / kChunk][text % kChunk];
    }
    /// The text's length before scaling.
    float length(std::size_t text) const { return lengths_[text]; }

private:
    static constexpr std::size_t kChunk = 512;

    Feature featureCount_;
    std::vector<Rows<Entry>> chunks_;
    std::vector<float> lengths_;
};

}  // namespace taxo::sparse
