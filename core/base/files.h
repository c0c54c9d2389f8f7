#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <string>

namespace taxo {

using Path = std::filesystem::path;

/// Opens in binary mode, or fails with the system's reason.
std::ifstream openForReading(const Path& file);
std::string readFile(const Path& file);

/// `write` fills a temporary file with the same extension, which then takes the place of `file` in one
/// step. If anything fails, `file` stays as it was.
void replaceFile(const Path& file, const std::function<void(const Path& temporary)>& write);
/// The same, for content that is streamed.
void writeFile(const Path& file, const std::function<void(std::ostream&)>& write);

}  // namespace taxo
