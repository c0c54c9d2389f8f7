#pragma once

#include <random>

#include "core/base/error.h"
#include "core/base/files.h"

namespace taxo::fuzz {

/// Any input may be refused with an Error. Any other exception, a crash or a hang is a fault.
inline int tryBytes(const std::uint8_t* data, std::size_t size,
                    const std::function<void(std::string_view bytes)>& read) {
    try {
        read({reinterpret_cast<const char*>(data), size});
    } catch (const Error&) {
        return 0;
    }
    return 0;
}

/// The bytes as the only file of a folder that lasts as long as the program.
inline Path asFile(std::string_view bytes, const char* name) {
    static const struct Folder {
        Path path =
            std::filesystem::temp_directory_path() / fmt::format("taxoscope-fuzz-{}", std::random_device()());
        ~Folder() { remove_all(path); }
    } folder;
    remove_all(folder.path);
    create_directory(folder.path);
    std::ofstream(folder.path / name, std::ios::binary) << bytes;
    return folder.path / name;
}

/// Some formats are only tried under a table's extension, and others only without it.
inline Path asTextFile(std::string_view bytes) {
    return asFile(bytes, bytes.size() % 2 == 0 ? "input.txt" : "input.csv");
}

}  // namespace taxo::fuzz
