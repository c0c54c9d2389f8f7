#pragma once

#include "core/classifier/classifier.h"

/// The `paper` preset: HiAGM with TextRCNN and the paper's classifier.
namespace taxo::paper {

TrainedModel train(const TrainingTask& task);
std::unique_ptr<Classifier> load(const TensorFile& file, std::shared_ptr<const Taxonomy> taxonomy,
                                 const TrainSettings& settings);
TrainingCost estimate(const TrainingTask& task);

/// Fills in the defaults, and fails on a setting that can't work.
TrainSettings completed(TrainSettings settings);

}  // namespace taxo::paper
