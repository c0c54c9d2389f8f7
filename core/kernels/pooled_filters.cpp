#include "core/kernels/pooled_filters.h"

#include "core/kernels/product.h"
#include "core/kernels/team.h"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <numeric>

#include "core/kernels/targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/pooled_filters.cpp"
#include <hwy/foreach_target.h>
// Must follow foreach_target.h.
#include "core/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace taxo::kernels::HWY_NAMESPACE {
namespace {

/// `responses` holds, a row per token, what each tap of each filter makes of that token.
void poolLanes(const PooledFilters& layer, const float* responses, int64_t stride, int64_t length,
               const float* biases, float* pooled, float* winners) {
    const int64_t filters = layer.filters;
    for (const int64_t size : layer.sizes) {
        forStretches(filters, [&](auto at) HWY_ATTR {
            Vec best = all(0);
            Vec winner = all(0);
            for (int64_t first = -(size / 2); first + size <= length + size / 2; ++first) {
                Vec value = at.load(biases);
                for (int64_t tap = std::max<int64_t>(0, -first); tap < std::min(size, length - first); ++tap)
                    value += at.load(responses + (first + tap) * stride + tap * filters);
                winner = hn::IfThenElse(value > best, all(static_cast<float>(first)), winner);
                best = hn::Max(best, value);
            }
            at.store(best, pooled);
            at.store(winner, winners);
        });
        responses += size * filters;
        biases += filters;
        pooled += filters;
        winners += filters;
    }
}

void backwardLanes(const PooledFilters& layer, const float* winners, const float* dPooled, float* dTokens,
                   float* dTaps) {
    const int64_t channels = layer.channels;
    for (size_t text = 0; text + 1 < layer.starts.size(); ++text) {
        const int64_t length = layer.starts[text + 1] - layer.starts[text];
        int64_t firstTap = 0;
        for (const int64_t size : layer.sizes) {
            for (int64_t filter = 0; filter < layer.filters; ++filter) {
                const float slope = *dPooled++;
                const auto first = static_cast<int64_t>(*winners++);
                const int64_t end = slope == 0 ? 0 : std::min(size, length - first);
                for (int64_t tap = std::max<int64_t>(0, -first); tap < end; ++tap) {
                    const int64_t token = (layer.starts[text] + first + tap) * channels;
                    const int64_t weights = ((firstTap + tap) * layer.filters + filter) * channels;
                    addScaled(dTokens + token, slope, layer.taps + weights, channels);
                    addScaled(dTaps + weights, slope, layer.tokens + token, channels);
                }
            }
            firstTap += size;
        }
    }
}

}  // namespace
}  // namespace taxo::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taxo::kernels {

HWY_EXPORT(poolLanes);
HWY_EXPORT(backwardLanes);

void PooledFilters::forward(const float* biases, float* pooled, float* winners) const {
    constexpr int64_t kTokensPerProduct = 160;
    const int64_t stride = std::reduce(sizes.begin(), sizes.end()) * filters;
    const int64_t features = std::ssize(sizes) * filters;
    inShares(std::ssize(starts) - 1, [&](const Share& share) {
        thread_local hwy::AlignedVector<float> responses;
        for (int64_t text = share.begin; text < share.end;) {
            const int64_t first = starts[text];
            int64_t end = text + 1;
            while (end < share.end && starts[end + 1] - first <= kTokensPerProduct) ++end;
            const Product product{starts[end] - first, channels, stride, mixed};
            responses.resize(std::max(responses.size(), static_cast<size_t>(product.rows * stride)));
            product.forward(tokens + first * channels, taps, responses.data(), Write::Replace);
            for (; text < end; ++text) {
                HWY_DYNAMIC_DISPATCH(poolLanes)(*this, responses.data() + (starts[text] - first) * stride,
                                                stride, starts[text + 1] - starts[text], biases,
                                                pooled + text * features, winners + text * features);
            }
        }
    });
}

void PooledFilters::backward(const float* winners, const float* dPooled, float* dTokens, float* dTaps) const {
    HWY_DYNAMIC_DISPATCH(backwardLanes)(*this, winners, dPooled, dTokens, dTaps);
}

}  // namespace taxo::kernels
#endif
