#pragma once

#include "core/shortlist/scratch_pool.h"
#include "core/shortlist/shortlister.h"

namespace taxo::ranker {

/// Everything that comes before the head: it makes texts' shortlists.
class FirstStage {
public:
    /// Texts in a batch of shortlists: few enough for the head's tensors to stay in the cache.
    static constexpr std::size_t kBatch = 64;

    FirstStage(const Taxonomy& taxonomy, sparse::NgramModel ngrams, shortlist::LabelStatistics statistics,
               bool withAttention);

    /// Gets the number of the batch's first text, and the reader, which holds its last one.
    using Visit =
        std::function<void(std::size_t first, shortlist::Shortlists& lists, const sparse::Reader& reader)>;
    /// Visits the batches on all threads.
    void shortlist(std::span<const std::string_view> texts, const Visit& visit) const;

    const sparse::NgramModel& ngrams() const { return ngrams_; }
    const shortlist::LabelStatistics& statistics() const { return statistics_; }
    bool withAttention() const { return withAttention_; }
    void save(TensorFile& file) const;

private:
    sparse::NgramModel ngrams_;
    shortlist::LabelStatistics statistics_;
    bool withAttention_;
    shortlist::ScratchPool<shortlist::Shortlister> shortlisters_;
};

}  // namespace taxo::ranker
