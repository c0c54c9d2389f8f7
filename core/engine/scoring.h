#pragma once

#include "core/classifier/model_file.h"
#include "core/store/predictions.h"

namespace taxo::engine {

/// Stores the model's scores for these documents, in short transactions and bounded memory.
void scoreDocuments(Project& project, RunId run, PredictionSource source, const Classifier& classifier,
                    std::span<const DocumentId> documents, const Progress& progress);

/// Stores a run's model file and its scores for every document.
void storeModel(Project& project, RunId run, TensorFile& file, const Classifier& classifier,
                const Progress& progress);

}  // namespace taxo::engine
