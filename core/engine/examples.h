#pragma once

#include "core/classifier/classifier.h"

namespace taxo::engine {

/// A project's labelled training and validation documents. Nothing here ever comes from the test split.
struct Examples {
    struct Part {
        std::vector<Example> examples;
        std::vector<DocumentId> documents;
        std::vector<bool> isTruth;  ///< Whether the labels may judge a model.
    };

    Part train;
    Part val;
};

/// Over `taxonomy`, which may be an earlier tree: a label that it lacks becomes the nearest ancestor that it
/// has.
Examples readExamples(const Project& project, const Taxonomy& taxonomy);

/// Fills the task's `train` and `val`. Without validation texts, a tenth of the others is held out.
void assignExamples(Examples examples, TrainingTask& task);

}  // namespace taxo::engine
