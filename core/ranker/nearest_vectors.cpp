#include "core/ranker/nearest_vectors.h"

#include <ATen/ATen.h>

#include "core/kernels/product.h"
#include "core/kernels/team.h"
#include "core/sparse/kernels.h"

namespace taxo::ranker {
namespace {

/// Whitened unit vectors have no element near 1, so bytes can hold them this finely.
constexpr float kByteScale = 400;

std::vector<Neighbour> largestOf(std::span<const float> products, const float* zeros, std::size_t count) {
    std::vector<Neighbour> best;
    float bar = -INFINITY;
    for (std::size_t at = 0; at < products.size(); at = sparse::firstAbove(products, zeros, at + 1, bar)) {
        const auto place =
            std::ranges::upper_bound(best, products[at], std::greater(), &Neighbour::similarity);
        best.insert(place, {static_cast<std::uint32_t>(at), products[at]});
        if (best.size() > count) best.pop_back();
        if (best.size() == count) bar = best.back().similarity;
    }
    for (Neighbour& neighbour : best) neighbour.similarity /= kByteScale * kByteScale;
    return best;
}

}  // namespace

NearestVectors::NearestVectors(at::Tensor bytes) : bytes_(std::move(bytes)), floats_(bytes_.to(at::kFloat)) {
    if (!kernels::available() || bytes_.size(0) == 0) return;
    const std::vector<float> noBias(bytes_.size(0));
    kernels::inShares(1, [&](const kernels::Share&) {
        frozen_.emplace(floats_.const_data_ptr<float>(), noBias.data(), bytes_.size(1), bytes_.size(0),
                        kernels::FrozenLinear::Then::Store, kernels::hasBfloat16(), kBatch);
    });
    floats_.reset();
}

at::Tensor NearestVectors::rounded(const at::Tensor& unitVectors) {
    return (unitVectors * kByteScale).round_().clamp_(-127, 127).to(at::kChar);
}

void NearestVectors::multiply(const at::Tensor& queries, float* products) const {
    if (frozen_) {
        const auto type = kernels::hasBfloat16() ? at::kBFloat16 : at::kFloat;
        const at::Tensor padded = at::zeros({kBatch, queries.size(1)}, type);
        padded.slice(0, 0, queries.size(0)).copy_(queries);
        (*frozen_)(padded.const_data_ptr(), products);
    } else {
        at::Tensor target = at::from_blob(products, {queries.size(0), bytes_.size(0)});
        at::mm_out(target, queries.to(at::kFloat), floats_.t());
    }
}

std::vector<std::vector<Neighbour>> NearestVectors::find(const at::Tensor& points, std::size_t count) const {
    const std::size_t size = bytes_.size(0);
    std::vector<std::vector<Neighbour>> found(points.size(0));
    if (size == 0) return found;
    thread_local std::vector<float> products;
    products.resize(kBatch * size);
    multiply(rounded(points), products.data());
    const std::vector<float> zeros(size);
    for (std::size_t point = 0; point < found.size(); ++point)
        found[point] = largestOf(std::span(products).subspan(point * size, size), zeros.data(), count);
    return found;
}

}  // namespace taxo::ranker
