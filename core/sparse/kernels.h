#pragma once

#include <array>

#include "core/sparse/rows.h"

/// The inner loops, compiled for each instruction set and picked at run time.
namespace taxo::sparse {

/// The solver fits this many nodes at once, so that a feature's weights fill one cache line.
inline constexpr int kBlock = 16;

struct alignas(64) Lanes {
    std::array<float, kBlock> values{};
};

/// A text in one block's problem.
struct Member {
    const Entry* entries = nullptr;
    std::uint32_t entryCount = 0;
    std::uint32_t text = 0;
    float squaredLength = 0;
    float slack = 0;              ///< 1 / (2 C): the diagonal that the squared hinge loss adds.
    std::uint16_t positives = 0;  ///< A bit for each of the block's nodes.
    bool supports = false;        ///< Whether any of its dual variables is above 0.
};

struct BlockState {
    Lanes* weights = nullptr;  ///< By feature.
    std::vector<Member> members;
    std::vector<Lanes> duals;  ///< By member.
    Lanes bias;
};

/// One pass of dual coordinate descent on the squared hinge loss (Hsieh et al., 2008) over these members.
void descend(BlockState& block, std::span<const std::uint32_t> order);

/// A bit for each lane whose magnitude is above `limit`.
std::uint32_t lanesAbove(const Lanes& lanes, float limit);

/// target = base + weight * min(factor * left * right, 1)
void addCapped(std::span<float> target, const float* base, const float* left, const float* right,
               float factor, float weight);

/// The first place from `start` on where left + right is above `bar`, or the size.
std::size_t firstAbove(std::span<const float> left, const float* right, std::size_t start, float bar);

struct ScaledRow {
    const float* values = nullptr;
    float factor = 0;
};

/// target = the sum of the scaled rows, in one pass over it. Its size is a multiple of 2 * kBlock.
void sumRows(std::span<float> target, std::span<const ScaledRow> rows);

/// target += factor * source
void addScaled(std::span<float> target, const float* source, float factor);

}  // namespace taxo::sparse
