#pragma once

#include "core/shortlist/inputs.h"
#include "core/shortlist/statistics.h"
#include "core/sparse/reader.h"

namespace taxo::shortlist {

/// Picks the nodes that a text might have.
class Selector {
public:
    Selector(const Taxonomy& taxonomy, const LabelStatistics& statistics);

    /// Ascending, with ancestors. Valid until the next call.
    const NodeSet& select(const sparse::Reader& reader, const Meaning& meaning);
    /// Every source's opinion in one number on the scale of a margin, for the last text.
    float opinion(NodeIndex node) const { return opinions_[node]; }

private:
    struct Candidate {
        float rank = 0;
        NodeIndex node = 0;
    };

    void gatherOpinions(const sparse::Reader& reader, const Meaning& meaning);
    void pick(const std::vector<float>& headStarts, std::size_t fewest, std::size_t usual);

    const Taxonomy* taxonomy_;
    /// By node: a little for a common one, and minus infinity for one of the other kind.
    std::vector<float> leafHeadStarts_;
    std::vector<float> innerHeadStarts_;
    std::vector<float> opinions_;
    std::vector<Candidate> best_;
    std::vector<bool> isChosen_;
    NodeSet chosen_;
};

}  // namespace taxo::shortlist
