#include "core/shortlist/calibration.h"

#include <algorithm>

#include "core/sparse/arrays.h"

namespace taxo::shortlist {

Calibration Calibration::load(const TensorFile& file, const std::string& name) {
    const auto line = sparse::loadArray<float>(file, name, 2);
    return {line[0], line[1]};
}

void Calibration::save(TensorFile& file, const std::string& name) const {
    sparse::saveArray<float>(file, name, {slope, shift});
}

Calibration calibrate(std::span<const Outcome> outcomes, Calibration start) {
    constexpr double kSlopePull = 20;
    constexpr double kShiftPull = 5;
    // Newton's method, on top of the starting line and with bounded steps.
    Calibration extra;
    for (int step = 0; step < 20; ++step) {
        double bySlope = kSlopePull * (extra.slope - 1);
        double byShift = kShiftPull * extra.shift;
        double slopeSlope = kSlopePull;
        double slopeShift = 0;
        double shiftShift = kShiftPull;
        for (const Outcome& outcome : outcomes) {
            const float logit = start(outcome.score);
            const double probability = sigmoid(extra(logit));
            const double error = probability - (outcome.right ? 1 : 0);
            const double curvature = probability * (1 - probability);
            bySlope += error * logit;
            byShift += error;
            slopeSlope += curvature * logit * logit;
            slopeShift += curvature * logit;
            shiftShift += curvature;
        }
        const double determinant = slopeSlope * shiftShift - slopeShift * slopeShift;
        const double slopeStep = (shiftShift * bySlope - slopeShift * byShift) / determinant;
        const double shiftStep = (slopeSlope * byShift - slopeShift * bySlope) / determinant;
        const double size = std::max(4 * std::abs(slopeStep), std::abs(shiftStep));
        extra.slope = std::max(extra.slope - slopeStep / std::max(size, 1.0), 0.25);
        extra.shift -= shiftStep / std::max(size, 1.0);
        if (size < 0.02) break;
    }
    return {extra.slope * start.slope, extra(start.shift)};
}

}  // namespace taxo::shortlist
