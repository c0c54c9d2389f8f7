#include "core/sparse/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/sparse/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taxo::sparse::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Part = hn::CappedTag<float, kBlock>;

// The bias is a feature of this squared value in every text: small, so that it stays near its start.
constexpr float kBiasFeature = 0.1F;
constexpr float kNegligibleStep = 0.01F;

HWY_INLINE auto margins(const BlockState& block, const Member& member, std::size_t lane) {
    const Part part;
    const auto term = [&](std::uint32_t at, auto sum) HWY_ATTR {
        const Entry& entry = member.entries[at];
        return hn::MulAdd(hn::Set(part, entry.value),
                          hn::Load(part, &block.weights[entry.index].values[lane]), sum);
    };
    auto even = hn::Load(part, &block.bias.values[lane]);
    auto odd = hn::Zero(part);
    std::uint32_t at = 0;
    for (; at + 2 <= member.entryCount; at += 2) {
        even = term(at, even);
        odd = term(at + 1, odd);
    }
    return (at < member.entryCount ? term(at, even) : even) + odd;
}

/// Returns whether a dual variable in these lanes is above 0 afterwards.
HWY_INLINE bool step(BlockState& block, std::uint32_t place, std::size_t lane) {
    const Part part;
    const hn::RebindToUnsigned<Part> bits;
    const Member& member = block.members[place];
    const auto bit = hn::Set(bits, 1U) << hn::Iota(bits, lane);
    const auto positive = hn::RebindMask(part, hn::TestBit(hn::Set(bits, member.positives), bit));
    const auto sign = hn::IfThenElse(positive, hn::Set(part, 1), hn::Set(part, -1));

    float* duals = &block.duals[place].values[lane];
    const auto before = hn::Load(part, duals);
    const auto slope =
        hn::Set(part, 1) - sign * margins(block, member, lane) - hn::Set(part, member.slack) * before;
    const auto rate = hn::Set(part, 1 / (member.squaredLength + kBiasFeature + member.slack));
    const auto after = hn::Max(hn::MulAdd(slope, rate, before), hn::Zero(part));
    const auto change = (after - before) * sign;
    if (hn::AllTrue(part, hn::Abs(change) < hn::Set(part, kNegligibleStep)))
        return !hn::AllTrue(part, before == hn::Zero(part));

    hn::Store(after, part, duals);
    const auto add = [&](float* target, float factor) HWY_ATTR {
        hn::Store(hn::MulAdd(hn::Set(part, factor), change, hn::Load(part, target)), part, target);
    };
    Lanes* const weights = block.weights;
    for (const Entry& entry : std::span(member.entries, member.entryCount))
        add(&weights[entry.index].values[lane], entry.value);
    add(&block.bias.values[lane], kBiasFeature);
    return !hn::AllTrue(part, after == hn::Zero(part));
}

void descend(BlockState& block, std::span<const std::uint32_t> order) {
    for (std::size_t at = 0; at < order.size(); ++at) {
        // The order is random, so without this each text would wait for memory three times over.
        if (at + 4 < order.size()) {
            hwy::Prefetch(&block.members[order[at + 4]]);
            hwy::Prefetch(&block.duals[order[at + 4]]);
            const Member& soon = block.members[order[at + 2]];
            for (std::uint32_t entry = 0; entry < soon.entryCount; entry += 8)
                hwy::Prefetch(soon.entries + entry);
        }
        bool supports = false;
        for (std::size_t lane = 0; lane < kBlock; lane += hn::Lanes(Part()))
            supports |= step(block, order[at], lane);
        block.members[order[at]].supports = supports;
    }
}

std::uint32_t lanesAbove(const Lanes& lanes, float limit) {
    const Part part;
    std::uint32_t found = 0;
    for (std::size_t lane = 0; lane < kBlock; lane += hn::Lanes(part)) {
        std::array<std::uint8_t, 8> bytes{};
        hn::StoreMaskBits(part, hn::Abs(hn::Load(part, &lanes.values[lane])) > hn::Set(part, limit),
                          bytes.data());
        found |= (bytes[0] | bytes[1] << 8U) << lane;
    }
    return found;
}

void addScaled(std::span<float> target, const float* source, float factor) {
    const hn::ScalableTag<float> all;
    std::size_t at = 0;
    for (; at + hn::Lanes(all) <= target.size(); at += hn::Lanes(all))
        hn::StoreU(hn::MulAdd(hn::Set(all, factor), hn::LoadU(all, source + at), hn::LoadU(all, &target[at])),
                   all, &target[at]);
    for (; at < target.size(); ++at) target[at] += factor * source[at];
}

void addCapped(std::span<float> target, const float* base, const float* left, const float* right,
               float factor, float weight) {
    const hn::ScalableTag<float> all;
    std::size_t at = 0;
    for (; at + hn::Lanes(all) <= target.size(); at += hn::Lanes(all)) {
        const auto product = hn::Set(all, factor) * hn::LoadU(all, left + at) * hn::LoadU(all, right + at);
        const auto capped = hn::Min(product, hn::Set(all, 1));
        hn::StoreU(hn::MulAdd(hn::Set(all, weight), capped, hn::LoadU(all, base + at)), all, &target[at]);
    }
    for (; at < target.size(); ++at)
        target[at] = base[at] + weight * std::min(factor * left[at] * right[at], 1.0F);
}

std::size_t firstAbove(std::span<const float> left, const float* right, std::size_t start, float bar) {
    const hn::ScalableTag<float> all;
    std::size_t at = start;
    for (; at + hn::Lanes(all) <= left.size(); at += hn::Lanes(all)) {
        const auto above = hn::LoadU(all, &left[at]) + hn::LoadU(all, right + at) > hn::Set(all, bar);
        if (!hn::AllFalse(all, above)) return at + hn::FindKnownFirstTrue(all, above);
    }
    for (; at < left.size(); ++at)
        if (left[at] + right[at] > bar) break;
    return at;
}

void sumRows(std::span<float> target, std::span<const ScaledRow> rows) {
    const Part part;
    for (std::size_t at = 0; at < target.size(); at += 2 * hn::Lanes(part)) {
        auto first = hn::Zero(part);
        auto second = hn::Zero(part);
        for (const ScaledRow& row : rows) {
            const auto factor = hn::Set(part, row.factor);
            first = hn::MulAdd(factor, hn::LoadU(part, row.values + at), first);
            second = hn::MulAdd(factor, hn::LoadU(part, row.values + at + hn::Lanes(part)), second);
        }
        hn::StoreU(first, part, &target[at]);
        hn::StoreU(second, part, &target[at + hn::Lanes(part)]);
    }
}

}  // namespace taxo::sparse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::sparse {

HWY_EXPORT(descend);
HWY_EXPORT(lanesAbove);
HWY_EXPORT(addScaled);
HWY_EXPORT(addCapped);
HWY_EXPORT(firstAbove);
HWY_EXPORT(sumRows);

void sumRows(std::span<float> target, std::span<const ScaledRow> rows) {
    HWY_DYNAMIC_DISPATCH(sumRows)(target, rows);
}

void addCapped(std::span<float> target, const float* base, const float* left, const float* right,
               float factor, float weight) {
    HWY_DYNAMIC_DISPATCH(addCapped)(target, base, left, right, factor, weight);
}

std::size_t firstAbove(std::span<const float> left, const float* right, std::size_t start, float bar) {
    return HWY_DYNAMIC_DISPATCH(firstAbove)(left, right, start, bar);
}

void descend(BlockState& block, std::span<const std::uint32_t> order) {
    HWY_DYNAMIC_DISPATCH(descend)(block, order);
}

std::uint32_t lanesAbove(const Lanes& lanes, float limit) {
    return HWY_DYNAMIC_DISPATCH(lanesAbove)(lanes, limit);
}

void addScaled(std::span<float> target, const float* source, float factor) {
    HWY_DYNAMIC_DISPATCH(addScaled)(target, source, factor);
}

}  // namespace taxo::sparse
#endif
