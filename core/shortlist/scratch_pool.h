#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "core/base/parallel.h"

namespace taxo::shortlist {

/// A scratch object for each thread, made on first use and kept between calls, since its caches are warm.
template <class Scratch>
class ScratchPool {
public:
    explicit ScratchPool(std::function<Scratch()> make) : make_(std::move(make)), scratch_(threadCount()) {}

    /// Calls `work(scratch, begin, end)` for each stretch of `size` items below `count`, on all threads.
    template <class Work>
    void forStretches(std::size_t count, std::size_t size, const Work& work) const {
        const std::scoped_lock lock(mutex_);
        parallelFor((count + size - 1) / size, [&](std::size_t stretch, int thread) {
            if (!scratch_[thread]) scratch_[thread].emplace(make_());
            work(*scratch_[thread], stretch * size, std::min(count, (stretch + 1) * size));
        });
    }

private:
    std::function<Scratch()> make_;
    mutable std::mutex mutex_;
    mutable std::vector<std::optional<Scratch>> scratch_;
};

}  // namespace taxo::shortlist
