#pragma once

#include "core/shortlist/selector.h"

namespace taxo::shortlist {

/// Turns a text into its shortlist and the head's inputs. One for each thread.
class Shortlister {
public:
    Shortlister(const Taxonomy& taxonomy, const sparse::NgramModel& ngrams, const LabelStatistics& statistics,
                bool withAttention);

    void add(std::span<const Token> tokens, const Meaning& meaning, Shortlists& lists);
    /// Holds the last text.
    const sparse::Reader& reader() const { return reader_; }

private:
    /// The best two of a row's children, so that each child finds its best sibling.
    struct BestTwo {
        float first;
        float second;

        void add(float value) {
            second = std::max(second, std::min(value, std::exchange(first, std::max(first, value))));
        }
        float besides(float value) const { return value == first ? second : first; }
    };

    std::span<float> row(std::size_t place) const { return inputs_.subspan(place * width_, width_); }
    /// 0 for the root.
    std::size_t parentPlaceFrom1(NodeIndex node) const;
    void addOwnInputs();
    void addRivalry();
    void addShares();
    void addCompanions();
    void addMeaning(const Meaning& meaning);

    const Taxonomy* taxonomy_;
    const LabelStatistics* statistics_;
    bool withAttention_;
    sparse::Reader reader_;
    Selector selector_;
    std::vector<std::array<float, kBias + 1 - kLogCount>> fixedInputs_;

    std::span<const NodeIndex> nodes_;
    std::span<float> inputs_;
    std::size_t width_ = 0;
    std::vector<int> places_;  ///< By node: its place in nodes_, or -1.
    std::vector<BestTwo> childMargins_;
    std::vector<BestTwo> childNames_;
};

/// From near 0 for a text with no known word, nor one like a known word, to 1.
float trustIn(const sparse::Bag& bag, const Meaning& meaning = {});

}  // namespace taxo::shortlist
