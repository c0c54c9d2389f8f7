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

}  // namespace taxo::limits
