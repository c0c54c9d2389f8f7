#pragma once

#include "core/base/files.h"
#include "core/classifier/safetensors.h"

namespace taxo::checkpoint {

/// A model of the authors' release as a Taxoscope model file. Without `checkpoint`, the config's best one.
TensorFile readReleasedModel(const Path& config, const Path& checkpoint = {});

}  // namespace taxo::checkpoint
