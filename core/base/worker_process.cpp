#include "core/base/worker_process.h"

#include <malloc.h>
#include <poll.h>

#include <cstdlib>
#include <thread>

namespace taxo::platform {

void exitWhenUnread(std::FILE* pipe) {
    std::thread([descriptor = fileno(pipe)] {
        pollfd watched{descriptor, 0, 0};  // without events, only errors and hang-ups are reported
        while (poll(&watched, 1, -1) <= 0) {
        }
        std::_Exit(1);
    }).detach();
}

void keepFreedMemory() {
    constexpr int kLargestReused = 256 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestReused);
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestReused);
}

}  // namespace taxo::platform
