#pragma once

#include "core/base/progress.h"
#include "core/sparse/ngram_model.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo {

struct LabelledTexts {
    std::shared_ptr<const Taxonomy> taxonomy;
    std::vector<std::string> texts;
    std::vector<NodeSet> labels;  ///< The deepest nodes.
    std::size_t learnable = 0;    ///< Models may learn from the first so many. The rest are only judged.
};

/// N-gram models such that each text has one that never saw it, or any text equal to it.
class Jury {
public:
    Jury(const LabelledTexts& corpus, const Progress& progress);

    const std::vector<sparse::NgramModel>& models() const { return models_; }
    std::size_t modelFor(std::size_t text) const { return modelOfText_[text]; }

private:
    std::vector<sparse::NgramModel> models_;
    std::vector<std::uint8_t> modelOfText_;
};

}  // namespace taxo
