#include "core/kernels/transformer.h"

#include <algorithm>
#include <cmath>

#include "core/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/transformer.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {
namespace {

constexpr int64_t kLanes = hn::MaxLanes(Floats());
constexpr int64_t kBlock = SelfAttention::kBlock;

void normLanes(const LayerNorm& norm, float* rows, int64_t count) {
    const auto width = static_cast<float>(norm.width);
    for (float* row = rows; row < rows + count * norm.width; row += norm.width) {
        Vec total = all(0);
        forStretches(norm.width, [&](auto at) HWY_ATTR { total += at.load(row); });
        const Vec mean = all(sum(total) / width);
        Vec squares = all(0);
        forStretches(norm.width, [&](auto at) HWY_ATTR {
            at.store(at.load(row) - mean, row);
            squares = hn::MulAdd(at.load(row), at.load(row), squares);
        });
        const Vec scale = all(1 / std::sqrt(sum(squares) / width + norm.epsilon));
        forStretches(norm.width, [&](auto at) HWY_ATTR {
            at.store(hn::MulAdd(at.load(row) * scale, at.load(norm.weight), at.load(norm.bias)), row);
        });
    }
}

/// result[i] = Σ vectors[k] · factors[k, i], for each i below `width`, which is a multiple of kBlock.
/// The factors lie in strips of kBlock columns, each strip [count, kBlock].
void combine(const float* vectors, int64_t count, const float* factors, int64_t width, float* result) {
    for (int64_t first = 0; first < width; first += kBlock) {
        Vec sums[kBlock];
        HWY_UNROLL(8)
        for (Vec& one : sums) one = all(0);
        for (int64_t k = 0; k < count; ++k, factors += kBlock) {
            const Vec vector = hn::Load(Floats(), vectors + k * kLanes);
            HWY_UNROLL(8)
            for (int64_t i = 0; i < kBlock; ++i) sums[i] = hn::MulAdd(vector, all(factors[i]), sums[i]);
        }
        HWY_UNROLL(8)
        for (int64_t i = 0; i < kBlock; ++i) hn::Store(sums[i], Floats(), result + (first + i) * kLanes);
    }
}

/// Each lane holds one query, so the softmax needs no sums across lanes.
class Head {
public:
    Head(const SelfAttention& attention, int64_t tokens)
        : attention_(attention),
          tokens_(tokens),
          padded_(hwy::RoundUpTo(tokens, kBlock)),
          depth_(attention.headWidth),
          width_(attention.heads * depth_) {
        thread_local hwy::AlignedVector<float> scratch;
        scratch.resize(std::max<size_t>(scratch.size(), (depth_ + padded_) * kLanes + 2 * padded_ * depth_));
        columns_ = scratch.data();
        scores_ = columns_ + depth_ * kLanes;
        keys_ = scores_ + padded_ * kLanes;
        values_ = keys_ + padded_ * depth_;
    }

    void run(int64_t head, const float* qkv, float* output) {
        gather(qkv + head * depth_);
        for (int64_t first = 0; first < tokens_; first += kLanes) {
            const int64_t count = std::min(kLanes, tokens_ - first);
            for (int64_t lane = 0; lane < count; ++lane) {
                const float* query = qkv + (first + lane) * 3 * width_ + head * depth_;
                for (int64_t k = 0; k < depth_; ++k) columns_[k * kLanes + lane] = query[k];
            }
            const auto used = hn::FirstN(Floats(), count);
            const Vec scale = all(1 / std::sqrt(static_cast<float>(depth_)));
            for (float* column = columns_; column < scores_; column += kLanes)
                hn::Store(hn::IfThenElseZero(used, hn::Load(Floats(), column) * scale), Floats(), column);
            combine(columns_, depth_, keys_, padded_, scores_);
            if (attention_.distanceBias) addBias(head, first, count);
            const Vec share = all(1) / exponentiate();
            combine(scores_, tokens_, values_, depth_, columns_);
            for (float* column = columns_; column < scores_; column += kLanes)
                hn::Store(hn::Load(Floats(), column) * share, Floats(), column);
            for (int64_t lane = 0; lane < count; ++lane) {
                float* row = output + (first + lane) * width_ + head * depth_;
                for (int64_t k = 0; k < depth_; ++k) row[k] = columns_[k * kLanes + lane];
            }
        }
    }

private:
    /// Lays out the head's keys and values as `combine` reads them. The last key fills up the last strip.
    void gather(const float* qkv) {
        for (int64_t token = 0; token < padded_; ++token) {
            const float* key = qkv + std::min(token, tokens_ - 1) * 3 * width_ + width_;
            float* strip = keys_ + token / kBlock * kBlock * depth_ + token % kBlock;
            for (int64_t k = 0; k < depth_; ++k) strip[k * kBlock] = key[k];
        }
        for (int64_t token = 0; token < tokens_; ++token)
            for (int64_t k = 0; k < depth_; k += kBlock)
                hwy::CopyBytes<kBlock * sizeof(float)>(qkv + (token * 3 + 2) * width_ + k,
                                                       values_ + k * tokens_ + token * kBlock);
    }

    void addBias(int64_t head, int64_t first, int64_t count) {
        const float* bias =
            attention_.distanceBias + head * (2 * attention_.reach - 1) + attention_.reach - 1;
        for (int64_t key = 0; key < tokens_; ++key) {
            float* score = scores_ + key * kLanes;
            hn::Store(hn::Load(Floats(), score) + hn::LoadN(Floats(), bias + first - key, count), Floats(),
                      score);
        }
    }

    /// Returns the sums.
    Vec exponentiate() {
        float* const end = scores_ + tokens_ * kLanes;
        Vec highest = hn::Load(Floats(), scores_);
        for (float* score = scores_; score < end; score += kLanes)
            highest = hn::Max(highest, hn::Load(Floats(), score));
        Vec total = all(0);
        for (float* score = scores_; score < end; score += kLanes) {
            const Vec weight = hn::Exp(Floats(), hn::Max(hn::Load(Floats(), score) - highest, all(-60)));
            hn::Store(weight, Floats(), score);
            total += weight;
        }
        return total;
    }

    const SelfAttention& attention_;
    int64_t tokens_;
    int64_t padded_;
    int64_t depth_;
    int64_t width_;
    float* columns_;  ///< [depth, lanes]: the queries, and later their results.
    float* scores_;   ///< [keys, lanes]
    float* keys_;
    float* values_;
};

void attentionLanes(const SelfAttention& attention, const float* qkv, int64_t tokens, float* output) {
    Head head(attention, tokens);
    for (int64_t index = 0; index < attention.heads; ++index) head.run(index, qkv, output);
}

}  // namespace
}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::kernels {

HWY_EXPORT(normLanes);
HWY_EXPORT(attentionLanes);

void LayerNorm::apply(float* rows, int64_t count) const {
    HWY_DYNAMIC_DISPATCH(normLanes)(*this, rows, count);
}

void SelfAttention::apply(const float* qkv, int64_t tokens, float* output) const {
    HWY_DYNAMIC_DISPATCH(attentionLanes)(*this, qkv, tokens, output);
}

}  // namespace taxo::kernels
#endif
