#pragma once

#include "core/model/forest.h"
#include "core/model/parameters.h"
#include "core/model/pass.h"

#include <memory>

namespace taxo::model {

/// Passes one vector per node along the tree's edges, up and down.
class StructureEncoder {
public:
    virtual ~StructureEncoder() = default;

    /// `states` is [rows, width] or [rows, texts, width], and so is the result.
    at::Tensor forward(const at::Tensor& states, const Forest& forest, const Pass& pass = {}) const;

    /// [2, nodes]: the upward and the downward weight of the edge above each node. With several layers, their
    /// mean.
    virtual at::Tensor edgeWeights() const = 0;

private:
    virtual at::Tensor encode(const at::Tensor& states, const Forest& forest, const Pass& pass) const = 0;
};

struct StructureShape {
    int64_t width = 0;  ///< Even, for a TreeLSTM.
    int layers = 1;     ///< Of a GCN.
    double dropout = 0;
};

/// `priors` holds P(node | parent), where the downward weights start. The upward ones start at 1.
std::unique_ptr<StructureEncoder> makeHierarchyGcn(const StructureShape& shape, std::span<const float> priors,
                                                   Parameters& parameters);
std::unique_ptr<StructureEncoder> makeTreeLstm(const StructureShape& shape, std::span<const float> priors,
                                               Parameters& parameters);

/// The [2, nodes] that edge weights start from.
at::Tensor startingEdges(std::span<const float> priors);

/// [2, rows, 1, 1]: the weights of the edge above each row, 0 at the top and in a direction that the pass
/// leaves out.
at::Tensor edgesOfRows(const at::Tensor& edges, const Forest& forest, const Pass& pass);

}  // namespace taxo::model
