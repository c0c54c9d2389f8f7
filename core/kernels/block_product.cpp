#include "core/kernels/block_product.h"

#include "core/kernels/partial_sums.h"

#include <hwy/aligned_allocator.h>

namespace taxo::kernels {
namespace {

using Common = BlockProduct::Common;

constexpr int64_t kRowsPerBlock = 256;

int64_t blockCount(const BlockProduct& layer) {
    return layer.common == Common::Weights ? (layer.product.rows + kRowsPerBlock - 1) / kRowsPerBlock
                                           : layer.blocks;
}

/// A block's product, and where its parts start in the whole arrays.
struct Block {
    Product product;
    int64_t x = 0;
    int64_t w = 0;
    int64_t bias = 0;
    int64_t y = 0;

    Block(const BlockProduct& layer, int64_t index) : product(layer.product) {
        int64_t firstRow = index * product.rows;
        if (layer.common == Common::Weights) {
            firstRow = index * kRowsPerBlock;
            product.rows = std::min(kRowsPerBlock, product.rows - firstRow);
        } else {
            bias = index * product.outputs;
            w = bias * product.inputs;
        }
        x = layer.common == Common::Input ? 0 : firstRow * product.inputs;
        y = layer.common == Common::Output ? 0 : firstRow * product.outputs;
    }

    int64_t xLength() const { return product.rows * product.inputs; }
    int64_t yLength() const { return product.rows * product.outputs; }
};

float* reserved(hwy::AlignedVector<float>& buffer, int64_t length) {
    buffer.resize(std::max(buffer.size(), static_cast<size_t>(length)));
    return buffer.data();
}

/// Part of an array as dropout leaves it, valid until the next call on this thread.
const float* afterDropout(const Dropout& dropout, const float* array, int64_t start, int64_t length) {
    if (dropout.rate == 0) return array + start;
    thread_local hwy::AlignedVector<float> buffer;
    applyDropout(dropout, start, array + start, reserved(buffer, length), length);
    return buffer.data();
}

void dropInPlace(const Dropout& dropout, float* array, int64_t start, int64_t length) {
    if (dropout.rate > 0) applyDropout(dropout, start, array + start, array + start, length);
}

/// The gradients of a block with weights of its own. The update comes last, since the input's needs the old
/// weights.
void ownWeightGradient(const Block& block, int64_t index, const float* dy, const float* x,
                       const BlockProduct::Gradients& gradients) {
    if (!gradients.update) {
        block.product.weightGradient(dy, x, gradients.w + block.w, Write::Replace);
        return;
    }
    thread_local hwy::AlignedVector<float> buffer;
    block.product.weightGradient(dy, x, reserved(buffer, block.product.outputs * block.product.inputs),
                                 Write::Replace);
    gradients.update(index, buffer.data());
}

}  // namespace

void BlockProduct::forward(const float* x, const float* w, const float* bias, float* y) const {
    const int64_t count = blockCount(*this);
    PartialSums sums(y, common == Common::Output ? product.rows * product.outputs : 0, shareCount(count));
    inShares(count, [&](const Share& share) {
        for (int64_t index = share.begin; index < share.end; ++index) {
            const Block block(*this, index);
            if (common == Common::Output) {
                block.product.forward(afterDropout(dropout, x, block.x, block.xLength()), w + block.w,
                                      sums.of(share), Write::Add);
                continue;
            }
            block.product.forward(x + block.x, w + block.w, y + block.y, Write::Replace);
            addRows(bias + block.bias, 0, y + block.y, product.outputs, block.product.rows, product.outputs);
            dropInPlace(dropout, y, block.y, block.yLength());
        }
    });
    sums.join();
    if (common == Common::Output) addRows(bias, 0, y, product.outputs, product.rows, product.outputs);
}

void BlockProduct::backward(const float* x, const float* w, const float* dy,
                            const Gradients& gradients) const {
    const int64_t count = blockCount(*this);
    const int shares = shareCount(count);
    const int64_t outputs = product.outputs;
    PartialSums dx(gradients.x, common == Common::Input ? product.rows * product.inputs : 0, shares);
    PartialSums dw(gradients.w, common == Common::Weights ? outputs * product.inputs : 0, shares);
    PartialSums dBias(gradients.bias, (common == Common::Input ? count : 1) * outputs, shares);
    inShares(count, [&](const Share& share) {
        for (int64_t index = share.begin; index < share.end; ++index) {
            const Block block(*this, index);
            if (common == Common::Output) {
                block.product.inputGradient(dy, w + block.w, gradients.x + block.x, Write::Replace);
                dropInPlace(dropout, gradients.x, block.x, block.xLength());
                ownWeightGradient(block, index, dy, afterDropout(dropout, x, block.x, block.xLength()),
                                  gradients);
                continue;
            }
            const float* const slope = afterDropout(dropout, dy, block.y, block.yLength());
            addRows(slope, outputs, dBias.of(share) + block.bias, 0, block.product.rows, outputs);
            if (common == Common::Input) {
                block.product.inputGradient(slope, w + block.w, dx.of(share), Write::Add);
                ownWeightGradient(block, index, slope, x, gradients);
            } else {
                block.product.inputGradient(slope, w, gradients.x + block.x, Write::Replace);
                block.product.weightGradient(slope, x + block.x, dw.of(share), Write::Add);
            }
        }
    });
    dx.join();
    dw.join();
    dBias.join();
    if (common == Common::Output) addRows(dy, outputs, gradients.bias, 0, product.rows, outputs);
}

}  // namespace taxo::kernels
