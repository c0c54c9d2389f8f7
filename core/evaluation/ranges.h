#pragma once

#include <limits>
#include <string>
#include <string_view>

namespace taxo {

inline constexpr double kUnbounded = std::numeric_limits<double>::max();

/// From `least`, and up to but without `below`.
struct Range {
    double least = 0;
    double below = kUnbounded;

    bool contains(double value) const { return value >= least && value < below; }
    /// For a range of whole numbers: "3", "4–7" or "8 or more".
    std::string ofCounts() const;
    bool operator==(const Range&) const = default;
};

/// Lengths are told apart no further than this.
inline constexpr int kLongText = 256;

/// The words of a text, up to kLongText.
int textLength(std::string_view text);

}  // namespace taxo
