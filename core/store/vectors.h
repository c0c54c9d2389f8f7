#pragma once

#include "core/store/project.h"

/// The cache of sentence vectors. Encoders and texts are known by their hashes.
namespace taxo {

struct CachedVector {
    std::uint64_t text = 0;
    std::string_view bytes;
};

/// Calls `found(index, bytes)` for each of the texts that has a vector.
void readVectors(const Project& project, std::uint64_t encoder, std::span<const std::uint64_t> texts,
                 const std::function<void(std::size_t, std::string_view)>& found);
void writeVectors(Project& project, std::uint64_t encoder, std::span<const CachedVector> vectors);

std::int64_t vectorBytes(const Project& project);
/// Empties the cache, and returns its size. No model needs it: the next training encodes the texts again.
std::int64_t freeVectors(Project& project);

}  // namespace taxo
