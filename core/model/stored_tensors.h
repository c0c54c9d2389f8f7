#pragma once

#include "core/classifier/safetensors.h"
#include "core/model/parameters.h"

namespace taxo::model {

/// Adds float32 tensors, each under `prefix` and its name.
void saveTensors(const Tensors& tensors, TensorFile& file, const std::string& prefix = {});

/// The float32 arrays whose names start with `prefix`, without it. They share the file's memory and keep it
/// alive.
Tensors loadTensors(const TensorFile& file, const std::string& prefix = {});

}  // namespace taxo::model
