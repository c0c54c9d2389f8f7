#pragma once

#include <algorithm>

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// Texts, or their traffic, at one node or pooled over several. The ratios run from 0 to 1.
struct Tally {
    double hits = 0;
    double wanted = 0;  ///< Labelled with the node.
    double given = 0;   ///< Predicted to have it.

    double precision() const { return given > 0 ? hits / given : 0; }
    double recall() const { return wanted > 0 ? hits / wanted : 0; }
    double f1() const { return wanted + given > 0 ? 2 * hits / (wanted + given) : 0; }
    Tally& operator+=(const Tally& other);
};

/// In percent. Labels count with their ancestors, which makes precision and recall the hierarchical ones.
struct Metrics {
    double microF1 = 0;
    double macroF1 = 0;  ///< Over the nodes that some text is labelled with.
    double exactMatch = 0;
    double precision = 0;
    double recall = 0;
};

/// All but the exact match, which nodes don't tell.
Metrics metricsOf(std::span<const Tally> nodes);

/// Calls `visit(node, wanted, given)` once for each node of two ascending lists.
template <class Visit>
void forEachOfEither(std::span<const NodeIndex> wanted, std::span<const NodeIndex> given, Visit visit) {
    for (const NodeIndex node : wanted) visit(node, true, std::ranges::binary_search(given, node));
    for (const NodeIndex node : given)
        if (!std::ranges::binary_search(wanted, node)) visit(node, false, true);
}

class MetricsCounter {
public:
    explicit MetricsCounter(const Taxonomy& taxonomy) : taxonomy_(taxonomy), nodes_(taxonomy.size()) {}

    /// One text's labels, with their ancestors or without.
    void add(std::span<const NodeIndex> labelled, std::span<const NodeIndex> predicted, double weight = 1);

    Metrics metrics() const;
    const std::vector<Tally>& nodes() const { return nodes_; }

private:
    const Taxonomy& taxonomy_;
    std::vector<Tally> nodes_;
    double total_ = 0;
    double exact_ = 0;
};

}  // namespace taxo
