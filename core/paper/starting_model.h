#pragma once

#include "core/paper/paper_model.h"

namespace taxo::paper {

/// An untrained model for the task's texts. A file of word vectors sets the width in `settings`.
std::unique_ptr<PaperModel> startingModel(const TrainingTask& task, TrainSettings& settings,
                                          at::Device device);

}  // namespace taxo::paper
