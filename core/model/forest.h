#pragma once

#include <ATen/core/Tensor.h>

#include <span>
#include <vector>

namespace taxo::model {

/// Rows that stand for taxonomy nodes, with the edges between them: the whole tree, or many small parts of
/// it.
struct Forest {
    /// The rows of one depth.
    struct Level {
        at::Tensor rows;
        at::Tensor parents;  ///< Positions in the level above.
    };

    /// A row's parent comes before it, and is -1 at the top.
    static Forest of(std::span<const int> nodeOfRow, std::span<const int> parentRow,
                     at::Device device = at::kCPU);
    /// A row for each node, in order.
    static Forest whole(std::span<const int> parents, at::Device device = at::kCPU);

    std::vector<Level> levels() const;

    std::vector<int64_t> parentRows;
    bool isWhole = false;
    at::Tensor nodes;      ///< Each row's node.
    at::Tensor parents;    ///< Each row's parent, or 0 where it has none.
    at::Tensor hasParent;  ///< 1 or 0.
};

/// A copy of the values on the device.
at::Tensor indexTensor(std::span<const int64_t> values, at::Device device = at::kCPU);

}  // namespace taxo::model
