#include "core/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <future>
#include <vector>

#include "core/base/platform.h"

namespace taxo {

int threadCount() {
    static const int count = [] {
        const char* setting = std::getenv("OMP_NUM_THREADS");
        const long wanted = setting ? std::strtol(setting, nullptr, 10) : 0;
        return wanted > 0 ? static_cast<int>(std::min(wanted, 1024L)) : platform::usableCores();
    }();
    return count;
}

void parallelFor(std::size_t count, const std::function<void(std::size_t, int)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto drain = [&](int thread) {
        try {
            for (std::size_t item = next++; item < count; item = next++) work(item, thread);
        } catch (...) {
            next = count;
            throw;
        }
    };
    std::vector<std::future<void>> others;
    for (int thread = 1; thread < std::min<std::size_t>(threadCount(), count); ++thread)
        others.push_back(std::async(std::launch::async, drain, thread));
    drain(0);
    for (auto& other : others) other.get();
}

}  // namespace taxo
