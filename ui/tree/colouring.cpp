#include "ui/tree/colouring.h"

#include "ui/session/session.h"

namespace taxo::ui {
namespace {

using Value = std::optional<NodeValue>;

/// Counts span orders of magnitude down a tree, so their scale is that of the square root.
template <class Count>
Colouring ofCounts(const QString& name, Scale scale, const Taxonomy& taxonomy, const Count& count) {
    double most = 0;
    for (const NodeIndex top : taxonomy.children(kRoot)) most = std::max<double>(most, count(top));
    return {name, scale, "0", countText(most), [=](NodeIndex node) -> Value {
                const double value = count(node);
                return NodeValue{most > 0 ? std::sqrt(value / most) : 0, countText(value)};
            }};
}

Colouring ofDocuments(Session& session) {
    const auto census = session.figures().census();
    if (!census) return {};
    return ofCounts(measureName(Measure::Documents), Scale::Amount, session.taxonomy(),
                    [census](NodeIndex node) { return census->inBranch[node]; });
}

Colouring ofToken(const Explanation& explanation, int token) {
    const bool attends = !explanation.nodes.front().attention.empty();
    std::map<NodeIndex, double> values;
    double largest = attends ? 1 : 1e-6;
    for (const NodeExplanation& node : explanation.nodes) {
        const std::vector<float>& weights = attends ? node.attention : node.evidence;
        if (token < std::ssize(weights))
            largest = std::max(largest, std::abs(values[node.node] = weights[token]));
    }
    const auto value = [=](NodeIndex node) -> Value {
        const auto found = values.find(node);
        if (found == values.end()) return std::nullopt;
        return attends ? NodeValue{found->second, probabilityText(found->second)}
                       : NodeValue{0.5 + found->second / largest / 2, signedText(found->second)};
    };
    const QString word = oneLine(explanation.tokens[token].text, 24);
    if (attends) return {Session::tr("Attention on “%1”").arg(word), Scale::Amount, "0", "1", value};
    return {Session::tr("Evidence of “%1”").arg(word), Scale::Diverging, signedText(-largest),
            signedText(largest), value};
}

Colouring ofFocus(Session& session) {
    const Focus& focus = session.focus();
    const auto& explanation = focus.explanation();
    const auto token = session.selection().token;
    if (token && explanation && !explanation->nodes.empty() && *token < std::ssize(explanation->tokens))
        return ofToken(*explanation, *token);
    if (!focus.prediction())
        return focus.empty() || !session.state().run ? ofDocuments(session) : Colouring{};
    return {focus.crossValidated() ? Session::tr("Cross-validated probability")
                                   : measureName(Measure::Probability),
            Scale::Amount, "0", "1", [scores = focus.prediction()->scores](NodeIndex node) -> Value {
                const auto found = std::ranges::find(scores, node, &Score::node);
                if (found == scores.end()) return std::nullopt;
                return NodeValue{found->probability, probabilityText(found->probability)};
            }};
}

Colouring ofRatio(const QString& name, const std::shared_ptr<const Verdict>& verdict, Weighting weighting,
                  double (Tally::*ratio)() const) {
    // Most nodes score well, so the scale turns at 75 and gives all below 50 its deepest orange.
    const auto value = [=](NodeIndex node) -> Value {
        const NodeFigures& figures = verdict->nodes[node];
        const bool defined = ratio == &Tally::precision ? figures.texts.given > 0
                             : ratio == &Tally::recall  ? figures.texts.wanted > 0
                                                        : figures.texts.wanted + figures.texts.given > 0;
        if (!defined) return NodeValue{0.5, "–", true};
        const double share = (figures.tally(weighting).*ratio)();
        return NodeValue{std::max(0.0, 2 * share - 1), QString::number(qRound(100 * share)),
                         figures.isUncertain()};
    };
    return {name, Scale::Diverging, "≤ 50", "100", value, true};
}

}  // namespace

QString measureName(Measure measure) {
    return QStringList{Session::tr("Probability"), Session::tr("Labelled texts"), Session::tr("F1"),
                       Session::tr("Precision"),   Session::tr("Recall"),         Session::tr("Support"),
                       Session::tr("Errors"),      Session::tr("Lost traffic")}
        .value(static_cast<int>(measure));
}

Colouring colouringOf(Session& session, Measure measure) {
    if (measure == Measure::Probability) return ofFocus(session);
    if (measure == Measure::Documents) return ofDocuments(session);
    const auto verdict = session.figures().verdict();
    if (!verdict) return {};
    const Taxonomy& taxonomy = session.taxonomy();
    const QString name = measureName(measure) + ", " + session.figures().scopeName();
    const Weighting weighting = session.figures().weighting();
    switch (measure) {
        case Measure::Precision:
            return ofRatio(name, verdict, weighting, &Tally::precision);
        case Measure::Recall:
            return ofRatio(name, verdict, weighting, &Tally::recall);
        case Measure::Support:
            return ofCounts(name, Scale::Amount, taxonomy,
                            [verdict](NodeIndex node) { return verdict->nodes[node].texts.wanted; });
        case Measure::Errors:
            return ofCounts(name, Scale::Loss, taxonomy,
                            [verdict](NodeIndex node) { return verdict->nodes[node].errors; });
        case Measure::LostTraffic:
            return ofCounts(name, Scale::Loss, taxonomy,
                            [verdict](NodeIndex node) { return verdict->nodes[node].lostTraffic; });
        default:
            return ofRatio(name, verdict, weighting, &Tally::f1);
    }
}

}  // namespace taxo::ui
