#include "core/base/window_process.h"

#include <malloc.h>

namespace taxo::platform {

void returnFreedMemory() {
    constexpr int kLargestReused = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, kLargestReused);
    mallopt(M_TRIM_THRESHOLD, 2 * kLargestReused);
}

}  // namespace taxo::platform
