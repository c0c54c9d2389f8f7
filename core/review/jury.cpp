#include "core/review/jury.h"

#include "core/corpus/split.h"
#include "core/shortlist/lessons.h"

namespace taxo {
namespace {

constexpr int kFolds = 5;

}  // namespace

Jury::Jury(const LabelledTexts& corpus, const Progress& progress) {
    TrainingTask task{.taxonomy = corpus.taxonomy, .progress = progress};
    std::vector<sparse::LeftOut> folds(kFolds, sparse::LeftOut(corpus.learnable));
    for (std::size_t text = 0; text < corpus.texts.size(); ++text) {
        modelOfText_.push_back(drawFold(corpus.texts[text], kFolds));
        if (text >= corpus.learnable) continue;
        task.train.push_back({corpus.texts[text], corpus.labels[text]});
        folds[modelOfText_.back()][text] = true;
    }
    models_ = shortlist::Lessons(task, true).fitNgrams(folds, sparse::Models::FoldsOnly);
}

}  // namespace taxo
