#pragma once

#include <cstdint>
#include <string_view>

namespace taxo {

/// Spreads every input bit over the result (the SplitMix64 finaliser).
constexpr std::uint64_t mixBits(std::uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9ULL;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebULL;
    return value ^ (value >> 31);
}

/// FNV-1a, mixed. Stored files depend on it, so it is the same on every machine and never changes.
constexpr std::uint64_t stableHash(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325ULL;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3ULL;
    return mixBits(hash);
}

}  // namespace taxo
