#pragma once

#include "core/kernels/elementwise.h"
#include "core/kernels/team.h"

#include <algorithm>
#include <vector>

namespace taxo::kernels {

/// An array that every share adds to. The first uses the total itself; the others' parts join it in order.
class PartialSums {
public:
    PartialSums(float* total, int64_t length, int shares)
        : total_(total), length_(length), others_(static_cast<size_t>((shares - 1) * length)) {
        std::fill_n(total, length, 0);
    }

    float* of(const Share& share) {
        return share.index == 0 ? total_ : others_.data() + (share.index - 1) * length_;
    }

    void join() {
        if (!others_.empty())
            addRows(others_.data(), length_, total_, 0, std::ssize(others_) / length_, length_);
    }

private:
    float* total_;
    int64_t length_;
    std::vector<float> others_;
};

}  // namespace taxo::kernels
