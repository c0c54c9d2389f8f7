#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/classifier/safetensors.h"

namespace taxo::shortlist {

inline float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

inline float logitOf(float probability) {
    constexpr float kLeast = 1e-7F;
    return std::log(std::max(probability, kLeast) / std::max(1 - probability, kLeast));
}

/// Platt scaling: a straight line from raw scores to logits.
struct Calibration {
    float slope = 1;
    float shift = 0;

    float operator()(float score) const { return slope * score + shift; }

    static Calibration load(const TensorFile& file, const std::string& name);
    void save(TensorFile& file, const std::string& name) const;
};

struct Outcome {
    float score = 0;
    bool right = false;
};

/// The line that makes the outcomes likeliest. Few outcomes move it little from `start`.
Calibration calibrate(std::span<const Outcome> outcomes, Calibration start = {});

}  // namespace taxo::shortlist
