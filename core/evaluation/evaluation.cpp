#include "core/evaluation/evaluation.h"

#include <fmt/format.h>

#include "core/evaluation/precision_target.h"
#include "core/store/history.h"

namespace taxo {

PaperRule paperRuleOf(const HeldOut& cases) {
    const Taxonomy& taxonomy = cases.taxonomy();
    PaperRule result;
    std::vector<Tally> nodes(taxonomy.size());
    for (const Case& text : cases) {
        NodeSet given;
        for (const Score& score : text.scores)
            if (score.probability >= 0.5F) given.push_back(score.node);
        if (taxonomy.withAncestors(given) != given) ++result.inconsistentTexts;
        forEachOfEither(taxonomy.withAncestors(text.labelled), given,
                        [&](NodeIndex node, bool wanted, bool got) {
                            nodes[node] += {wanted && got ? 1.0 : 0.0, wanted ? 1.0 : 0.0, got ? 1.0 : 0.0};
                        });
    }
    result.microF1 = metricsOf(nodes).microF1;
    for (const Tally& node : nodes) result.macroF1 += 100 * node.f1() / taxonomy.size();
    return result;
}

Evaluation evaluate(const Project& project, const HeldOut& cases, Weighting weighting, std::size_t losses,
                    const Progress& progress) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const Run run = readRun(project, cases.scope().run);
    return {.weighting = weighting,
            .estimate = estimateOf(resample(cases, weighting)),
            .paperRule = paperRuleOf(cases),
            .errors = countErrors(cases),
            .losses = largestLosses(cases, weighting, losses),
            .slicings = sliceCases(project, cases, weighting, progress),
            .calibration = calibrationOf(cases),
            .precisionTarget = precisionTarget(project, run.id),
            .editedTestLabels = editsSince(project, run.historyPosition).testLabels};
}

std::vector<NodeIndex> worstNodes(const Taxonomy& taxonomy, const std::vector<NodeFigures>& figures,
                                  Weighting weighting, std::size_t count) {
    std::vector<double> losses(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const Tally& tally = figures[node].tally(weighting);
        const double lost = tally.wanted + tally.given - 2 * tally.hits;
        losses[node] += lost;
        if (taxonomy.parent(node) != kRoot) losses[taxonomy.parent(node)] -= lost;
    }
    std::vector<NodeIndex> nodes;
    for (NodeIndex node = 0; node < taxonomy.size(); ++node)
        if (losses[node] > 1e-9 && figures[node].errors > 0) nodes.push_back(node);
    std::ranges::stable_sort(nodes, std::greater{}, [&](NodeIndex node) { return losses[node]; });
    nodes.resize(std::min(count, nodes.size()));
    return nodes;
}

std::string describe(const Scope& scope) {
    const std::string texts =
        scope.split ? phrase("the {} split", splitName(*scope.split)) : phrase("all labelled texts");
    return scope.source == PredictionSource::CrossValidation ? phrase("{}, cross-validated", texts) : texts;
}

}  // namespace taxo
