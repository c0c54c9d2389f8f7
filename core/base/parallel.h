#pragma once

#include <cstddef>
#include <functional>

namespace taxo {

/// OMP_NUM_THREADS where it is set, as for libtorch; else the cores that this process may use.
int threadCount();

/// Calls `work(item, thread)` for each item below `count`, on `threadCount()` threads, and rethrows the first
/// exception. Which thread gets which item varies, so `thread` may only pick scratch space.
void parallelFor(std::size_t count, const std::function<void(std::size_t item, int thread)>& work);

}  // namespace taxo
