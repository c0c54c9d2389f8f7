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

/// The bytes as a file in a folder that lasts as long as the program.
inline Path asFile(std::string_view bytes, const char* name) {
    static const struct Folder {
        Path path =
            std::filesystem::temp_directory_path() / fmt::format("taxoscope-fuzz-{}", std::random_device()());
        Folder() { create_directory(path); }
        ~Folder() { remove_all(path); }
    } folder;
    std::ofstream(folder.path / name, std::ios::binary) << bytes;
    return folder.path / name;
}

/// Some formats are only tried under a table's extension, and others only without it.
inline Path asTextFile(std::string_view bytes) {
    Path file = asFile(bytes, bytes.size() % 2 == 0 ? "input.txt" : "input.csv");
    // An edge list would take the earlier input for its names.
    remove(Path(file).replace_extension(bytes.size() % 2 == 0 ? "csv" : "txt"));
    return file;
}

}  // namespace taxo::fuzz
