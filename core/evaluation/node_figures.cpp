#include "core/evaluation/node_figures.h"

#include "core/evaluation/errors.h"

namespace taxo {

std::vector<NodeFigures> nodeFigures(const HeldOut& cases) {
    const Taxonomy& taxonomy = cases.taxonomy();
    std::vector<NodeFigures> figures(taxonomy.size());
    MetricsCounter texts(taxonomy);
    MetricsCounter traffic(taxonomy);
    for (const Case& text : cases) {
        texts.add(text.labelled, text.predicted);
        traffic.add(text.labelled, text.predicted, text.traffic);
        if (text.isRight()) continue;
        NodeSet ends;
        for (const Pairing pairing : pairLabels(taxonomy, text.labelled, text.predicted))
            if (!pairing.isRight()) ends.insert(ends.end(), {pairing.labelled, pairing.predicted});
        for (const NodeIndex node : taxonomy.withAncestors(ends)) {
            ++figures[node].errors;
            figures[node].lostTraffic += text.traffic;
        }
    }
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        figures[node].texts = texts.nodes()[node];
        figures[node].traffic = traffic.nodes()[node];
    }
    return figures;
}

}  // namespace taxo
