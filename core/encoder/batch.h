#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace taxo::encoder {

/// The subwords of several texts, end to end and without padding.
struct Batch {
    std::vector<std::int32_t> ids;
    std::vector<std::int64_t> starts{0};  ///< Each text's first row, and then the number of rows.

    void add(std::span<const std::int32_t> text) {
        ids.insert(ids.end(), text.begin(), text.end());
        starts.push_back(rows());
    }

    std::int64_t rows() const { return std::ssize(ids); }
    std::int64_t texts() const { return std::ssize(starts) - 1; }
    std::int64_t length(std::int64_t text) const { return starts[text + 1] - starts[text]; }
};

}  // namespace taxo::encoder
