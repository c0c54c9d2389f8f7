#include "core/evaluation/metrics.h"

namespace taxo {

Tally& Tally::operator+=(const Tally& other) {
    hits += other.hits;
    wanted += other.wanted;
    given += other.given;
    return *this;
}

Metrics metricsOf(std::span<const Tally> nodes) {
    Tally pooled;
    double sum = 0;
    double present = 0;
    for (const Tally& node : nodes) {
        pooled += node;
        if (node.wanted <= 0) continue;
        sum += node.f1();
        ++present;
    }
    return {.microF1 = 100 * pooled.f1(),
            .macroF1 = present > 0 ? 100 * sum / present : 0,
            .precision = 100 * pooled.precision(),
            .recall = 100 * pooled.recall()};
}

void MetricsCounter::add(std::span<const NodeIndex> labelled, std::span<const NodeIndex> predicted,
                         double weight) {
    const NodeSet truth = taxonomy_.withAncestors(labelled);
    const NodeSet guess = taxonomy_.withAncestors(predicted);
    forEachOfEither(truth, guess, [&](NodeIndex node, bool wanted, bool given) {
        nodes_[node] += {wanted && given ? weight : 0, wanted ? weight : 0, given ? weight : 0};
    });
    total_ += weight;
    if (truth == guess) exact_ += weight;
}

Metrics MetricsCounter::metrics() const {
    Metrics result = metricsOf(nodes_);
    result.exactMatch = total_ > 0 ? 100 * exact_ / total_ : 0;
    return result;
}

}  // namespace taxo
