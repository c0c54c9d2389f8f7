#pragma once

#include "core/sparse/huge_array.h"
#include "core/sparse/ngram_model.h"

namespace taxo::sparse {

/// Applies an n-gram model to one text at a time. It keeps each word's scores for all nodes, so a word that
/// it has met costs one vector addition. One for each thread.
class Reader {
public:
    explicit Reader(const NgramModel& model);

    /// The other functions answer for this text. At most kMaxTokens.
    void read(std::span<const Token> tokens);

    const Bag& bag() const { return *bag_; }
    std::span<const float> margins() const { return std::span(totals_).first(nodes_); }
    std::span<const float> nameCosines() const { return std::span(totals_).subspan(nodes_); }
    /// About the share of the node's name that occurs in the text.
    float nameCoverage(NodeIndex node) const {
        return bag_->length * nameCosines()[node] * perNameLength_[node];
    }
    /// Adds each node's coverage, capped at 1, times `weight`.
    void addNameCoverage(std::span<float> scores, float weight) const;

    /// A word's own part of the node's margin and name cosine.
    float margin(const Bag::Word& word, NodeIndex node) const { return word.scale * row(word.number)[node]; }
    float nameCosine(const Bag::Word& word, NodeIndex node) const { return margin(word, nodes_ + node); }
    float rarity(const Bag::Word& word) const { return analyser_.rarity(word.number); }

    /// Each token's part of the node's margin, phrases included. With the bias they add up to it.
    std::vector<float> tokenMargins(NodeIndex node) const;

private:
    float* row(std::size_t word) const { return rows_.data() + word * totals_.size(); }
    void add(std::span<float> scores, Feature feature, float value) const;

    const NgramModel* model_;
    NodeIndex nodes_;
    Analyser analyser_;
    const Bag* bag_ = nullptr;
    std::vector<float> totals_;
    std::vector<float> perNameLength_;
    std::size_t capacity_;
    HugeArray<float> rows_;
    std::size_t filled_ = 0;
};

}  // namespace taxo::sparse
