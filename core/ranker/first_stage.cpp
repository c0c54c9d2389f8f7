#include "core/ranker/first_stage.h"

#include "core/ranker/head.h"

namespace taxo::ranker {

FirstStage::FirstStage(const Taxonomy& taxonomy, sparse::NgramModel ngrams,
                       shortlist::LabelStatistics statistics, bool withAttention)
    : ngrams_(std::move(ngrams)),
      statistics_(std::move(statistics)),
      withAttention_(withAttention),
      shortlisters_([this, &taxonomy] {
          return shortlist::Shortlister(taxonomy, ngrams_, statistics_, withAttention_);
      }) {}

void FirstStage::shortlist(std::span<const std::string_view> texts, const Visit& visit) const {
    const SerialTorch serial;
    shortlisters_.forStretches(texts.size(), kBatch,
                               [&](shortlist::Shortlister& shortlister, std::size_t begin, std::size_t end) {
                                   shortlist::Shortlists lists;
                                   lists.inputs.reserve((end - begin) * 24 * shortlist::kAllInputs);
                                   for (std::size_t text = begin; text < end; ++text)
                                       shortlister.add(tokenize(texts[text], sparse::kMaxTokens), {}, lists);
                                   visit(begin, lists, shortlister.reader());
                               });
}

void FirstStage::save(TensorFile& file) const {
    ngrams_.save(file);
    statistics_.save(file);
}

}  // namespace taxo::ranker
