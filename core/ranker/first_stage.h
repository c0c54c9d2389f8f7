#pragma once

#include "core/ranker/meaning_model.h"
#include "core/shortlist/scratch_pool.h"
#include "core/shortlist/shortlister.h"

namespace taxo::ranker {

/// Everything that comes before the head: it makes texts' shortlists.
class FirstStage {
public:
    /// Texts in a batch of shortlists: few enough for the head's tensors to stay in the cache.
    static constexpr std::size_t kBatch = NearestVectors::kBatch;

    struct Parts {
        sparse::NgramModel ngrams;
        shortlist::LabelStatistics statistics;
        std::optional<MeaningModel> meaning;
        bool withAttention = true;
    };

    FirstStage(const Taxonomy& taxonomy, Parts parts);

    /// Gets the number of the batch's first text, and the reader, which holds its last one.
    using Visit =
        std::function<void(std::size_t first, shortlist::Shortlists& lists, const sparse::Reader& reader)>;
    /// Visits the batches on all threads. `vectors` is needed only with a meaning model.
    void shortlist(std::span<const std::string> texts, const at::Tensor& vectors, const Visit& visit) const;

    const Parts& parts() const { return parts_; }
    int inputCount() const { return parts_.meaning ? shortlist::kAllInputs : shortlist::kNgramInputs; }
    void save(TensorFile& file) const;

private:
    Parts parts_;
    shortlist::ScratchPool<shortlist::Shortlister> shortlisters_;
};

}  // namespace taxo::ranker
