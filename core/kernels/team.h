#pragma once

#include <cstdint>
#include <functional>

namespace taxo::kernels {

/// One thread's part of a range.
struct Share {
    int index;
    int64_t begin;
    int64_t end;
};

int shareCount(int64_t length);

/// Splits a range evenly among libtorch's threads. The split depends only on the thread count, so sums repeat
/// exactly.
void inShares(int64_t length, const std::function<void(const Share&)>& work);

}  // namespace taxo::kernels
