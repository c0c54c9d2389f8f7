#pragma once

#include "core/evaluation/curves.h"

namespace taxo {

/// A run's trade of coverage for precision, on the texts that a target is fitted on and on the test split.
struct TradeOff {
    std::vector<CoveragePoint> validation;
    std::vector<CoveragePoint> test;
    std::int64_t validationTexts = 0;
};

/// Fits on the run's cross-validated predictions outside the test split if it has them, since they are many,
/// and else on the validation split.
TradeOff readTradeOff(const Project& project, RunId run, const Progress& progress = ignoreProgress);

struct TargetFit {
    double target = 0;  ///< From 0 to 1.
    CoveragePoint validation;
    std::optional<CoveragePoint> test;
};

/// The lowest threshold at which the validation precision clears the target by its standard error, so that
/// it mostly holds on new texts. Fails with advice if there is none.
TargetFit fitPrecisionTarget(const TradeOff& tradeOff, double target);

/// Changes the run's rule, and so its labels everywhere. No fit takes the target away.
void setPrecisionTarget(Project& project, RunId run, const std::optional<TargetFit>& fit);
std::optional<double> precisionTarget(const Project& project, RunId run);
/// How the saved target does on today's labels.
std::optional<TargetFit> savedFit(const Project& project, RunId run, const TradeOff& tradeOff);

}  // namespace taxo
