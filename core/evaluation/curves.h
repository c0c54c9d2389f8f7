#pragma once

#include "core/evaluation/held_out.h"
#include "core/evaluation/metrics.h"
#include "core/evaluation/ranges.h"

namespace taxo {

/// Whether the confidence in a text's surest label means what it says. Texts without a label have no part.
struct Calibration {
    struct Bin {
        Range range;
        std::int64_t texts = 0;
        double confidence = 0;  ///< The mean.
        double accuracy = 0;
    };

    std::vector<Bin> bins;  ///< Tenths of the scale, without the empty ones.
    double error = 0;       ///< The expected calibration error, from 0 to 1.
};

Calibration calibrationOf(const HeldOut& cases);

/// What a node would get if it were given from this probability up.
struct ThresholdPoint {
    float threshold = 0;
    Tally tally;
};

/// By falling threshold, down to 1%. Long curves are thinned.
std::vector<ThresholdPoint> precisionRecallCurve(const HeldOut& cases, NodeIndex node);

/// What is left if each label backs off to its deepest ancestor that is at least this sure.
struct CoveragePoint {
    float threshold = 0;
    double labels = 0;
    double precision = 0;  ///< The share of the labels that are right, or an ancestor of a right one.
    double coverage = 0;   ///< The share of the texts that keep a label.
    double recall = 0;     ///< The hierarchical one, which falls as labels get shallower.
};

/// By rising threshold, from 0. The cases must have been read without backing off.
std::vector<CoveragePoint> coverageCurve(const HeldOut& cases);
/// None where no label is left.
std::optional<CoveragePoint> pointAt(const std::vector<CoveragePoint>& curve, float threshold);

}  // namespace taxo
