#pragma once

#include <ATen/core/Tensor.h>

#include "core/ranker/nearest_vectors.h"
#include "core/shortlist/inputs.h"
#include "core/shortlist/statistics.h"

namespace taxo::ranker {

/// A batch of texts' meanings.
struct Meanings {
    at::Tensor margins;
    at::Tensor labelCosines;
    at::Tensor votes;
    std::vector<float> nearest;

    /// Empty if this is.
    shortlist::Meaning operator[](std::size_t text) const;
};

/// What sentence vectors say about nodes. It whitens away the directions in which one node's texts differ,
/// and compares a text with each node's centroid and with the training texts. Fitting takes no iteration.
class MeaningModel {
public:
    /// `vectors` has a row for each example, and `labels` one for each node.
    MeaningModel(const Taxonomy& taxonomy, std::span<const Example> examples, const sparse::LeftOut& leftOut,
                 const at::Tensor& vectors, const at::Tensor& labels);
    MeaningModel(const Taxonomy& taxonomy, const TensorFile& file, std::int64_t width);
    void save(TensorFile& file) const;

    Meanings judge(const at::Tensor& vectors) const;
    /// [width]: a part of this text's vector adds its product with the result to the node's margin.
    at::Tensor marginSlope(const at::Tensor& vector, NodeIndex node) const;

private:
    at::Tensor whitened(const at::Tensor& vectors) const;
    void keepNeighbours(std::span<const Example> examples, std::vector<std::int64_t> seen,
                        const at::Tensor& vectors);
    void addVotes(const at::Tensor& points, Meanings& meanings) const;

    const Taxonomy* taxonomy_;
    at::Tensor labels_;
    at::Tensor mean_;
    at::Tensor whitening_;
    at::Tensor centroids_;
    NearestVectors neighbours_;
    sparse::Rows<NodeIndex> nodesOfNeighbour_;
};

}  // namespace taxo::ranker
