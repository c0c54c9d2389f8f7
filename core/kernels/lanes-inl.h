// Included once per instruction set, as Highway's foreach_target.h requires.
#if defined(TAXO_KERNELS_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TAXO_KERNELS_LANES_INL_H
#undef TAXO_KERNELS_LANES_INL_H
#else
#define TAXO_KERNELS_LANES_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Words = hn::RebindToUnsigned<Floats>;
using Vec = hn::Vec<Floats>;
using Bits = hn::Vec<Words>;

/// One vector's stretch of an array. The last stretch may be short, and then reads as zeros past the end.
template <bool Whole>
struct Stretch {
    int64_t offset;
    size_t count;

    HWY_INLINE Vec load(const float* array) const {
        return Whole ? hn::LoadU(Floats(), array + offset) : hn::LoadN(Floats(), array + offset, count);
    }
    template <class Tag>
    HWY_INLINE void storeAs(Tag tag, hn::Vec<Tag> value, hn::TFromD<Tag>* array) const {
        if constexpr (Whole) {
            hn::StoreU(value, tag, array + offset);
        } else {
            hn::StoreN(value, tag, array + offset, count);
        }
    }
    HWY_INLINE void store(Vec value, float* array) const { storeAs(Floats(), value, array); }
    HWY_INLINE void add(Vec value, float* array) const { store(load(array) + value, array); }
};

template <class Body>
HWY_INLINE void forStretches(int64_t length, const Body& body) {
    const auto lanes = static_cast<int64_t>(hn::Lanes(Floats()));
    int64_t offset = 0;
    for (; offset + lanes <= length; offset += lanes) body(Stretch<true>{offset, 0});
    if (offset < length) body(Stretch<false>{offset, static_cast<size_t>(length - offset)});
}

HWY_INLINE Vec all(float value) {
    return hn::Set(Floats(), value);
}
HWY_INLINE float sum(Vec value) {
    return hn::ReduceSum(Floats(), value);
}

HWY_INLINE Vec sigmoid(Vec value) {
    return all(1) / (all(1) + hn::Exp(Floats(), hn::Clamp(hn::Neg(value), all(-80), all(80))));
}
HWY_INLINE Vec tanh(Vec value) {
    return all(2) * sigmoid(value + value) - all(1);
}

/// target += factor * source
HWY_INLINE void addScaled(float* target, float factor, const float* source, int64_t length) {
    forStretches(length, [&](auto at) HWY_ATTR { at.add(all(factor) * at.load(source), target); });
}

/// Random bits that depend only on the position, so a backward pass can draw the forward pass's mask again.
HWY_INLINE Bits randomBits(uint32_t seed, int64_t position) {
    Bits bits = hn::Iota(Words(), seed + static_cast<uint32_t>(position)) * hn::Set(Words(), 0x9e3779b1U);
    bits = (bits ^ hn::ShiftRight<15>(bits)) * hn::Set(Words(), 0x85ebca6bU);
    bits = (bits ^ hn::ShiftRight<13>(bits)) * hn::Set(Words(), 0xc2b2ae35U);
    return bits ^ hn::ShiftRight<16>(bits);
}

/// Turns the lowest ten of some random bits into dropout factors: 0, or the scale of the values that stay.
class DropoutFactors {
public:
    explicit DropoutFactors(float rate)
        : cut_(static_cast<uint32_t>(rate * kRange)), scale_(kRange / (kRange - static_cast<float>(cut_))) {}

    HWY_INLINE Vec operator()(Bits bits) const {
        const auto dropped = (bits & hn::Set(Words(), 1023)) < hn::Set(Words(), cut_);
        return hn::IfThenZeroElse(hn::RebindMask(Floats(), dropped), all(scale_));
    }

private:
    static constexpr float kRange = 1024;
    uint32_t cut_;
    float scale_;
};

}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
