#include "core/ranker/first_stage.h"

#include "core/ranker/head.h"

namespace taxo::ranker {

using shortlist::Shortlister;

FirstStage::FirstStage(const Taxonomy& taxonomy, Parts parts)
    : parts_(std::move(parts)), shortlisters_([this, &taxonomy] {
          return Shortlister(taxonomy, parts_.ngrams, parts_.statistics, parts_.withAttention);
      }) {}

void FirstStage::shortlist(std::span<const std::string> texts, const at::Tensor& vectors,
                           const Visit& visit) const {
    constexpr std::size_t kUsualRows = 24;
    const SerialTorch serial;
    shortlisters_.forStretches(
        texts.size(), kBatch, [&](Shortlister& shortlister, std::size_t begin, std::size_t end) {
            SerialTorch::join();
            const Meanings meanings =
                parts_.meaning ? parts_.meaning->judge(vectors.slice(0, begin, end)) : Meanings();
            shortlist::Shortlists lists;
            lists.inputs.reserve((end - begin) * kUsualRows * inputCount());
            for (std::size_t text = begin; text < end; ++text)
                shortlister.add(tokenize(texts[text], sparse::kMaxTokens), meanings[text - begin], lists);
            visit(begin, lists, shortlister.reader());
        });
}

void FirstStage::save(TensorFile& file) const {
    parts_.ngrams.save(file);
    parts_.statistics.save(file);
    if (parts_.meaning) parts_.meaning->save(file);
}

}  // namespace taxo::ranker
