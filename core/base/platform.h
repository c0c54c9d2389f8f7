#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

/// Every call that only Linux has is behind this header.
namespace taxo::platform {

std::filesystem::path programFolder();
std::string userName();
int usableCores();
/// What this process can still take, within the machine's memory and its container's.
std::uint64_t availableMemoryBytes();
bool errorStreamIsTerminal();
bool isWritable(const std::filesystem::path& path);
/// Returns once the file's or folder's content is on the disk.
void flushToDisk(const std::filesystem::path& path);

}  // namespace taxo::platform
