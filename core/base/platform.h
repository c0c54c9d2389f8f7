#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

/// The calls that only Linux has are behind this header, and the two beside it that end in _process.h.
namespace taxo::platform {

std::filesystem::path programFolder();
std::string userName();
int usableCores();
/// What this process can still take, within the machine's memory and its container's.
std::uint64_t availableMemoryBytes();
/// A hint for memory that starts at a page.
void preferHugePages(void* start, std::size_t bytes);
bool errorStreamIsTerminal();
bool isWritable(const std::filesystem::path& path);
/// Returns once the file's or folder's content is on the disk.
void flushToDisk(const std::filesystem::path& path);

}  // namespace taxo::platform
