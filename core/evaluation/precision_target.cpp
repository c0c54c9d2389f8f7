#include "core/evaluation/precision_target.h"

#include <nlohmann/json.hpp>

#include <cmath>

#include "core/base/error.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

/// Where the first release kept a run's target.
std::string earlierSettingOf(RunId run) {
    return fmt::format("precision_target_{}", number(run));
}

/// The precision less a margin: one standard error (Wilson's), but no more than a quarter of the error rate,
/// since on few texts that would cost most labels. A handful of right labels assures little.
double assuredPrecision(const CoveragePoint& point) {
    const double n = point.labels;
    const double p = point.precision;
    const double wilson = (p + 0.5 / n - std::sqrt(p * (1 - p) / n + 0.25 / (n * n))) / (1 + 1 / n);
    return std::min(n / (n + 1), std::max(wilson, p - (1 - p) / 4));
}

}  // namespace

TradeOff readTradeOff(const Project& project, RunId run, const Progress& progress) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    DecisionRule rule = readRun(project, run).rule;
    rule.backOffBelow = 0;
    const HeldOut test = HeldOut::read(project, {run}, progress, rule);
    const HeldOut validation =
        hasScores(project, run, PredictionSource::CrossValidation)
            ? HeldOut::read(project, Scope::crossValidated(run), progress, rule).only([&](DocumentId id) {
                  return readDocument(project, id, Detail::WithoutText).split != Split::Test;
              })
            : HeldOut::read(project, {.run = run, .split = Split::Val}, progress, rule);
    return {coverageCurve(validation), coverageCurve(test), static_cast<std::int64_t>(validation.size())};
}

TargetFit fitPrecisionTarget(const TradeOff& tradeOff, double target) {
    const auto& curve = tradeOff.validation;
    if (curve.empty())
        fail("The run has no labels on validation texts to fit a target on. Cross-validate it first.");
    const auto point =
        std::ranges::find_if(curve, [&](const auto& each) { return assuredPrecision(each) >= target; });
    if (point == curve.end())
        fail("No threshold assures {:g}% precision on the {} validation texts. Choose {:.1f}% or less.",
             100 * target, tradeOff.validationTexts,
             std::floor(1000 * assuredPrecision(std::ranges::max(curve, {}, assuredPrecision))) / 10);
    return {target, *point, pointAt(tradeOff.test, point->threshold)};
}

std::optional<TargetFit> savedFit(const Project& project, RunId run, const TradeOff& tradeOff) {
    const auto target = precisionTarget(project, run);
    if (!target) return std::nullopt;
    const float threshold = readRun(project, run).rule.backOffBelow;
    return TargetFit{*target, pointAt(tradeOff.validation, threshold).value_or(CoveragePoint{threshold}),
                     pointAt(tradeOff.test, threshold)};
}

void setPrecisionTarget(Project& project, RunId run, const std::optional<TargetFit>& fit) {
    Transaction transaction(project.database());
    DecisionRule rule = readRun(project, run).rule;
    rule.backOffBelow = fit ? fit->validation.threshold : 0;
    rule.precisionTarget = fit ? std::optional(fit->target) : std::nullopt;
    setDecisionRule(project, run, rule);
    project.setSetting(earlierSettingOf(run), "null");
    transaction.commit();
}

std::optional<double> precisionTarget(const Project& project, RunId run) {
    const Json target = Json::parse(project.setting(earlierSettingOf(run)).value_or("null"));
    return target.is_number() ? target.get<double>() : readRun(project, run).rule.precisionTarget;
}

}  // namespace taxo
