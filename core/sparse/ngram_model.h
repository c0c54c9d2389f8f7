#pragma once

#include "core/prediction/explanation.h"
#include "core/sparse/solver.h"

namespace taxo::sparse {

/// The nodes' names as unit vectors.
struct NameVectors {
    WeightIndex weights;
    std::vector<float> lengths;  ///< Before scaling.
};

/// What n-grams say about a text: each node's margin, and the cosine with each node's name.
struct NgramModel {
    std::shared_ptr<const Vocabulary> vocabulary;
    std::shared_ptr<const NameVectors> names;
    LinearModel linear;
    /// Of the vocabulary's words. strongestWords makes them when first called, so it is for one thread.
    mutable std::shared_ptr<const TextVectors> wordVectors;

    static NgramModel load(const TensorFile& file, NodeIndex nodes);
    void save(TensorFile& file) const;

    /// The words that alone raise the node's margin most.
    std::vector<WeightedWord> strongestWords(NodeIndex node, int count) const;
};

/// `vectors[first + node]` is the node's name.
NameVectors nameVectors(const TextVectors& vectors, std::size_t first, NodeIndex nodes);

}  // namespace taxo::sparse
