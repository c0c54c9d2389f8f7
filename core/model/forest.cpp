#include "core/model/forest.h"

#include <ATen/ATen.h>

#include <numeric>

namespace taxo::model {

at::Tensor indexTensor(std::span<const int64_t> values, at::Device device) {
    return at::tensor(at::IntArrayRef(values.data(), values.size()), at::kLong).to(device);
}

Forest Forest::of(std::span<const int> nodeOfRow, std::span<const int> parentRow, at::Device device) {
    Forest forest;
    forest.parentRows.assign(parentRow.begin(), parentRow.end());
    forest.nodes = indexTensor(std::vector<int64_t>(nodeOfRow.begin(), nodeOfRow.end()), device);
    const at::Tensor parents = indexTensor(forest.parentRows, device);
    forest.parents = parents.clamp_min(0);
    forest.hasParent = parents.ge(0).to(at::kFloat);
    return forest;
}

Forest Forest::whole(std::span<const int> parents, at::Device device) {
    std::vector<int> nodes(parents.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    Forest forest = of(nodes, parents, device);
    forest.isWhole = true;
    return forest;
}

std::vector<Forest::Level> Forest::levels() const {
    std::vector<std::vector<int64_t>> rows;
    std::vector<std::vector<int64_t>> parentPositions;
    std::vector<size_t> depths(parentRows.size());
    std::vector<int64_t> positions(parentRows.size());
    for (int64_t row = 0; row < std::ssize(parentRows); ++row) {
        const int64_t parent = parentRows[row];
        const size_t depth = depths[row] = parent < 0 ? 0 : depths[parent] + 1;
        rows.resize(std::max(rows.size(), depth + 1));
        parentPositions.resize(rows.size());
        positions[row] = std::ssize(rows[depth]);
        rows[depth].push_back(row);
        parentPositions[depth].push_back(parent < 0 ? 0 : positions[parent]);
    }
    std::vector<Level> result;
    result.reserve(rows.size());
    for (size_t depth = 0; depth < rows.size(); ++depth)
        result.push_back(
            {indexTensor(rows[depth], nodes.device()), indexTensor(parentPositions[depth], nodes.device())});
    return result;
}

}  // namespace taxo::model
