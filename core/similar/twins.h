#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace taxo {

/// Groups of two or more texts that are equal or nearly so: they differ in case, punctuation, word order or
/// a small part of their letters. Each group is ascending. Takes linear time.
std::vector<std::vector<std::uint32_t>> groupTwins(std::span<const std::string> texts);

}  // namespace taxo
