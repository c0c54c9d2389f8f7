#pragma once

#include "core/sparse/huge_array.h"
#include "core/sparse/kernels.h"
#include "core/sparse/ngram_model.h"

namespace taxo::sparse {

/// Applies an n-gram model to one text at a time. It keeps common words' scores for all nodes, so such a word
/// costs one vector addition. One for each thread.
class Reader {
public:
    explicit Reader(const NgramModel& model);

    /// The other functions answer for this text. At most kMaxTokens.
    void read(std::span<const Token> tokens);

    const Bag& bag() const { return *bag_; }
    std::span<const float> margins() const { return totals().first(nodes_); }
    std::span<const float> nameCosines() const { return totals().subspan(nodes_, nodes_); }
    /// About the share of the node's name that occurs in the text.
    float nameCoverage(NodeIndex node) const {
        return bag_->length * nameCosines()[node] * perNameLength_[node];
    }
    /// Writes each node's margin plus `weight` times its coverage, which is capped at 1.
    void marginsWithCoverage(std::span<float> scores, float weight) const;

    /// A word's own part of the node's margin and name cosine.
    float margin(const Bag::Word& word, NodeIndex node) const {
        return word.scale * words_[word.number].row[node];
    }
    float nameCosine(const Bag::Word& word, NodeIndex node) const { return margin(word, nodes_ + node); }
    float rarity(const Bag::Word& word) const { return analyser_.rarity(word.number); }

    /// Each token's part of the node's margin, phrases included. With the bias they add up to it.
    std::vector<float> tokenMargins(NodeIndex node) const;

private:
    struct Word {
        const float* row = nullptr;  ///< Margins, then name cosines. Unless it is kept, only for this text.
        std::uint32_t meetings = 0;
        bool isKept = false;
    };

    std::span<float> totals() const { return {totals_.data(), width_}; }
    void forgetWords();
    void scoreWords();
    void add(std::span<float> scores, Feature feature, float value) const;

    const NgramModel* model_;
    NodeIndex nodes_;
    Analyser analyser_;
    const Bag* bag_ = nullptr;
    std::size_t width_;  ///< Of a row, with its padding.
    std::vector<float> biasRow_;
    HugeArray<float> totals_;
    std::vector<ScaledRow> terms_;
    std::vector<float> perNameLength_;
    std::vector<Word> words_;  ///< By their numbers in the analyser.
    std::size_t capacity_;
    HugeArray<float> keptRows_;
    std::size_t kept_ = 0;
    std::vector<Lanes> passingRows_;
    std::size_t passed_ = 0;
};

}  // namespace taxo::sparse
