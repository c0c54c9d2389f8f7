#include "core/report/figures_json.h"

#include <nlohmann/json.hpp>

namespace taxo {
namespace {

constexpr std::size_t kConfusionsOfNode = 20;
constexpr std::size_t kCoverageStride = 20;

double rounded(double value) {
    return std::round(value * 1e4) / 1e4;
}

double percent(double ratio) {
    return rounded(100 * ratio);
}

template <class Items, class Convert>
Json arrayOf(const Items& items, Convert convert) {
    Json array = Json::array();
    for (const auto& item : items) array.push_back(convert(item));
    return array;
}

Json merged(Json first, const Json& second) {
    first.update(second);
    return first;
}

Json metricsJson(const Metrics& metrics) {
    Json json;
    for (const MetricField& field : kMetricFields) json[field.key] = rounded(metrics.*field.member);
    return json;
}

Json estimateJson(const Estimate& estimate) {
    Json json = metricsJson(estimate.value);
    for (const MetricField& field : kMetricFields)
        json["intervals"][field.key] = {rounded(estimate.low.*field.member),
                                        rounded(estimate.high.*field.member)};
    return json;
}

Json scopeJson(const Scope& scope) {
    const bool crossValidated = scope.source == PredictionSource::CrossValidation;
    return {{"run", scope.run},
            {"split", scope.split ? Json(splitName(*scope.split)) : Json()},
            {"cross_validated", crossValidated},
            {"held_out", crossValidated || scope.split != Split::Train}};
}

Json amountJson(const Amount& amount) {
    return {{"texts", amount.texts}, {"traffic", amount.traffic}};
}

Json ratiosJson(const Tally& tally) {
    return {{"f1", percent(tally.f1())},
            {"precision", percent(tally.precision())},
            {"recall", percent(tally.recall())}};
}

Json sliceJson(const Slice& slice) {
    Json json = merged(metricsJson(slice.metrics), {{"name", slice.name}, {"texts", slice.texts}});
    if (!slice.hasExactMatch()) json.erase("exact_match");
    if (slice.level) json["level"] = *slice.level;
    return json;
}

Json lossesJson(const HeldOut& cases, const std::vector<Loss>& losses) {
    const Taxonomy& taxonomy = cases.taxonomy();
    const auto path = [&](NodeIndex node) { return node == kRoot ? Json() : Json(taxonomy.path(node)); };
    return arrayOf(losses, [&](const Loss& loss) {
        return merged(amountJson(loss.amount),
                      {{"labelled", path(loss.pairing.labelled)},
                       {"predicted", path(loss.pairing.predicted)},
                       {"kind", errorKindKey(errorKind(taxonomy, loss.pairing))},
                       {"summary", describe(taxonomy, loss.pairing) + ": " + describe(cases, loss.amount)}});
    });
}

Json errorsJson(const ErrorCounts& errors) {
    Json json = amountJson(errors.all);
    for (const ErrorKind kind : kErrorKinds)
        json["by_kind"][errorKindKey(kind)] = amountJson(errors.byKind[number(kind)]);
    json["by_level"] = arrayOf(errors.byLevel, amountJson);
    return json;
}

Json binJson(const Calibration::Bin& bin) {
    return {{"from", rounded(bin.range.least)},
            {"texts", bin.texts},
            {"confidence", rounded(bin.confidence)},
            {"accuracy", rounded(bin.accuracy)}};
}

Json nodeJson(const Taxonomy& taxonomy, NodeIndex node, const NodeFigures& figures, Weighting weighting) {
    Json json = ratiosJson(figures.tally(weighting));
    json["path"] = taxonomy.path(node);
    json["support"] = std::llround(figures.texts.wanted);
    json["predicted"] = std::llround(figures.texts.given);
    json["hits"] = std::llround(figures.texts.hits);
    json["errors"] = figures.errors;
    json["lost_traffic"] = figures.lostTraffic;
    json["uncertain"] = figures.isUncertain();
    return json;
}

}  // namespace

Json evaluationJson(const HeldOut& cases, const Evaluation& evaluation,
                    const std::vector<NodeFigures>& nodes) {
    const Slicings& slicings = evaluation.slicings;
    Json json = merged(estimateJson(evaluation.estimate), scopeJson(cases.scope()));
    json["texts"] = cases.size();
    json["traffic"] = cases.traffic();
    json["unscored"] = cases.unscored();
    json["weighted"] = evaluation.weighting == Weighting::Traffic;
    json["edited_test_labels"] = evaluation.editedTestLabels;
    json["precision_target"] =
        evaluation.precisionTarget ? Json(percent(*evaluation.precisionTarget)) : Json();
    json["paper_rule"] = {{"micro_f1", rounded(evaluation.paperRule.microF1)},
                          {"macro_f1", rounded(evaluation.paperRule.macroF1)}};
    json["inconsistent_paths"] = evaluation.paperRule.inconsistentTexts;
    json["ece"] = rounded(evaluation.calibration.error);
    json["reliability"] = arrayOf(evaluation.calibration.bins, binJson);
    json["errors"] = errorsJson(evaluation.errors);
    json["losses"] = lossesJson(cases, evaluation.losses);
    json["by_level"] = arrayOf(slicings.byLevel.slices, sliceJson);
    json["by_frequency"] = arrayOf(slicings.byFrequency.slices, sliceJson);
    json["by_length"] = arrayOf(slicings.byLength.slices, sliceJson);
    json["by_column"] = Json::object();
    for (const Slicing& column : slicings.byColumn)
        json["by_column"][column.name] = arrayOf(column.slices, sliceJson);
    Json& list = json["nodes"] = Json::array();
    for (NodeIndex node = 0; node < cases.taxonomy().size(); ++node)
        if (nodes[node].texts.wanted + nodes[node].texts.given > 0)
            list.push_back(nodeJson(cases.taxonomy(), node, nodes[node], evaluation.weighting));
    return json;
}

Json nodeDetailsJson(const HeldOut& cases, const std::vector<NodeFigures>& nodes, NodeIndex node,
                     Weighting weighting) {
    Json json = nodeJson(cases.taxonomy(), node, nodes[node], weighting);
    json["confusions"] = lossesJson(cases, confusionsOf(cases, node, weighting, kConfusionsOfNode));
    json["curve"] = arrayOf(precisionRecallCurve(cases, node), [](const ThresholdPoint& point) {
        return merged(ratiosJson(point.tally), {{"threshold", rounded(point.threshold)}});
    });
    return json;
}

Json comparisonJson(const Comparison& comparison) {
    Json json = scopeJson(comparison.scope);
    json["against"] = comparison.before;
    json["texts"] = comparison.texts;
    json["before"] = metricsJson(comparison.metricsBefore);
    json["after"] = metricsJson(comparison.metricsAfter);
    json["change"] = estimateJson(comparison.change);
    for (const MetricField& field : kMetricFields)
        json["exceeds_noise"][field.key] = comparison.exceedsNoise(field.member);
    json["fixed"] = amountJson(comparison.fixed);
    json["broken"] = amountJson(comparison.broken);
    json["edited_test_labels"] = comparison.editedTestLabels;
    json["verdict"] = comparison.verdict();
    json["nodes"] = arrayOf(comparison.mostChanged(SIZE_MAX), [&](NodeIndex node) {
        const Comparison::NodeChange& change = comparison.nodes[node];
        return Json{{"path", comparison.taxonomy->path(node)},
                    {"f1_before", percent(change.before.f1())},
                    {"f1_after", percent(change.after.f1())},
                    {"fixed", change.fixed},
                    {"broken", change.broken}};
    });
    return json;
}

Json studyJson(const std::vector<StudyResult>& results) {
    return {{"variants", arrayOf(results, [](const StudyResult& result) {
                 return merged(estimateJson(result.estimate),
                               {{"name", result.name},
                                {"run", result.run},
                                {"by_level", arrayOf(result.levels, sliceJson)}});
             })}};
}

Json coverageJson(const CoveragePoint& point) {
    return {{"threshold", rounded(point.threshold)},
            {"precision", percent(point.precision)},
            {"coverage", percent(point.coverage)},
            {"recall", percent(point.recall)}};
}

Json coverageJson(const std::vector<CoveragePoint>& curve) {
    Json array = Json::array();
    for (std::size_t step = 0; step < curve.size(); step += kCoverageStride)
        array.push_back(coverageJson(curve[step]));
    return array;
}

}  // namespace taxo
