#pragma once

#include "core/classifier/classifier.h"
#include "core/sparse/solver.h"
#include "core/taxonomy/priors.h"

namespace taxo::shortlist {

/// How often nodes occur in the training texts, alone and together.
struct LabelStatistics {
    LabelStatistics(const Taxonomy& taxonomy, std::span<const Example> examples,
                    const sparse::LeftOut& leftOut = {});
    LabelStatistics(const Taxonomy& taxonomy, const TensorFile& file);
    void save(TensorFile& file) const;

    NodeCounts counts;
    std::vector<std::int32_t> endingAt;  ///< Texts whose label is the node itself.
    /// For each label, the nodes off its own path that go with it most, with P(node | label).
    sparse::Rows<sparse::Entry> companions;
};

}  // namespace taxo::shortlist
