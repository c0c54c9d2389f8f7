#pragma once

#include <array>

#include "core/base/translation.h"
#include "core/evaluation/held_out.h"
#include "core/evaluation/metrics.h"

namespace taxo {

struct MetricField {
    const char* key;
    std::string (*name)();
    double Metrics::* member;
};

inline constexpr std::array<MetricField, 5> kMetricFields{
    {{"micro_f1", [] { return phrase("Micro-F1"); }, &Metrics::microF1},
     {"macro_f1", [] { return phrase("Macro-F1"); }, &Metrics::macroF1},
     {"exact_match", [] { return phrase("Exact match"); }, &Metrics::exactMatch},
     {"precision", [] { return phrase("Precision"); }, &Metrics::precision},
     {"recall", [] { return phrase("Recall"); }, &Metrics::recall}}};

/// Figures with their 95% bootstrap intervals.
struct Estimate {
    Metrics value;
    Metrics low;
    Metrics high;
};

/// The metrics of the cases, and of resamples of them. The same documents are always resampled alike.
struct Resampled {
    Metrics value;
    std::vector<Metrics> resamples;
};

Resampled resample(const HeldOut& cases, Weighting weighting);
Estimate estimateOf(const Resampled& metrics);
/// After minus before, for two runs on the same documents.
Estimate estimateOfChange(const Resampled& before, const Resampled& after);

}  // namespace taxo
