#pragma once

#include <cstddef>

/// Input past these is refused. docs/limits.md states them for users.
namespace taxo::limits {

inline constexpr std::size_t kTextBytes = std::size_t{16} << 20;
inline constexpr std::size_t kNameBytes = 4096;
inline constexpr int kTreeDepth = 100;
inline constexpr int kNodes = 1'000'000;
inline constexpr int kNesting = 256;
inline constexpr std::size_t kUnpackedBytes = std::size_t{16} << 30;
/// A line or row of a file, with every column and escape.
inline constexpr std::size_t kRecordBytes = std::size_t{64} << 20;
/// What is held in memory at once: a taxonomy file, or the texts that the cells of a workbook share.
inline constexpr std::size_t kWholeFileBytes = std::size_t{512} << 20;
inline constexpr std::size_t kColumns = 16384;

}  // namespace taxo::limits
