#pragma once

#include "core/classifier/model_file.h"

namespace taxo::engine {

const Preset& presetOf(const TrainSettings& settings);

std::unique_ptr<Classifier> loadClassifier(const TensorFile& file, const ModelHeader& header);

}  // namespace taxo::engine
