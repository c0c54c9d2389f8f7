#include "core/model/structure_encoder.h"

#include <ATen/ATen.h>

namespace taxo::model {

at::Tensor StructureEncoder::forward(const at::Tensor& states, const Forest& forest, const Pass& pass) const {
    if (states.size(0) == 0) return states;
    return states.dim() == 2 ? encode(states.unsqueeze(1), forest, pass).squeeze(1)
                             : encode(states, forest, pass);
}

at::Tensor startingEdges(std::span<const float> priors) {
    const at::Tensor down = at::tensor(at::ArrayRef<float>(priors.data(), priors.size()), at::kFloat);
    return at::stack({at::ones_like(down), down});
}

at::Tensor edgesOfRows(const at::Tensor& edges, const Forest& forest, const Pass& pass) {
    at::Tensor weights = edges.index_select(1, forest.nodes) * forest.hasParent;
    if (!pass.upward || !pass.downward)
        weights = at::stack({weights[0] * pass.upward, weights[1] * pass.downward});
    return weights.view({2, -1, 1, 1});
}

}  // namespace taxo::model
