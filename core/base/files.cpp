#include "core/base/files.h"

#include <cerrno>
#include <cstring>
#include <random>
#include <sstream>

#include "core/base/error.h"
#include "core/base/platform.h"

namespace taxo {
namespace fs = std::filesystem;

namespace {

[[noreturn]] void failToWrite(const Path& file) {
    fail("{}: can't be written: {}. Check the folder and its free space.", file.string(),
         std::strerror(errno));
}

}  // namespace

std::ifstream openForReading(const Path& file) {
    if (fs::is_directory(file)) fail("{}: this is a folder. Name a file in it.", file.string());
    std::ifstream in(file, std::ios::binary);
    if (!in) fail("{}: can't be read: {}. Check the path.", file.string(), std::strerror(errno));
    return in;
}

std::string readFile(const Path& file) {
    std::ostringstream content;
    content << openForReading(file).rdbuf();
    return std::move(content).str();
}

void replaceFile(const Path& file, const std::function<void(const Path&)>& write) {
    const bool replaces = fs::exists(file);
    if (replaces && !fs::is_regular_file(file))
        fail("{}: this is not a file. Choose another name.", file.string());
    const Path target = fs::weakly_canonical(fs::absolute(file));
    const Path temporary = target.parent_path() / fmt::format(".taxoscope-{:08x}{}", std::random_device()(),
                                                              file.extension().string());
    if (!platform::isWritable(target.parent_path())) failToWrite(file);
    try {
        write(temporary);
        if (replaces) fs::permissions(temporary, fs::status(target).permissions());
        platform::flushToDisk(temporary);
        fs::rename(temporary, target);
    } catch (...) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        throw;
    }
    platform::flushToDisk(target.parent_path());
}

void writeFile(const Path& file, const std::function<void(std::ostream&)>& write) {
    replaceFile(file, [&](const Path& temporary) {
        std::ofstream out(temporary, std::ios::binary);
        if (out) write(out);
        out.close();
        if (!out) failToWrite(file);
    });
}

}  // namespace taxo
