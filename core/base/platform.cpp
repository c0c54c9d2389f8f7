#include "core/base/platform.h"

#include <fcntl.h>
#include <pwd.h>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <limits>

#include "core/base/error.h"

namespace taxo::platform {
namespace {

constexpr auto kUnlimited = std::numeric_limits<std::uint64_t>::max();

/// The number after `key` in a kernel statistics file, or its first number when `key` is empty.
std::uint64_t readStatistic(const char* file, std::string_view key, std::uint64_t otherwise) {
    std::ifstream in(file);
    for (std::string word; word != key && in >> word;) {
    }
    std::uint64_t value = 0;
    return in >> value ? value : otherwise;
}

}  // namespace

std::filesystem::path programFolder() {
    return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::string userName() {
    static const std::string name = [] {
        const passwd* entry = getpwuid(geteuid());
        return entry ? std::string(entry->pw_name) : std::to_string(geteuid());
    }();
    return name;
}

int usableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::uint64_t availableMemoryBytes() {
    const auto machine = readStatistic("/proc/meminfo", "MemAvailable:", kUnlimited / 1024) * 1024;
    const auto limit = readStatistic("/sys/fs/cgroup/memory.max", "", kUnlimited);
    const auto used = readStatistic("/sys/fs/cgroup/memory.stat", "anon", 0);
    return std::min(machine, limit - std::min(limit, used));
}

void preferHugePages(void* start, std::size_t bytes) {
    madvise(start, bytes, MADV_HUGEPAGE);
}

bool errorStreamIsTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

bool isWritable(const std::filesystem::path& path) {
    return access(path.c_str(), W_OK) == 0;
}

void flushToDisk(const std::filesystem::path& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const int cause = file < 0 || fsync(file) != 0 ? errno : 0;
    if (file >= 0) close(file);
    // Some network file systems can't flush a folder, and say so with EINVAL.
    if (cause != 0 && cause != EINVAL) fail("{}: can't be written: {}.", path.string(), std::strerror(cause));
}

}  // namespace taxo::platform
