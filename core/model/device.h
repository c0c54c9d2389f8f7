#pragma once

#include <ATen/core/Tensor.h>

#include "core/jobs/settings.h"
#include "core/model/pass.h"

namespace taxo::model {

/// "cpu", "cuda", or for an empty name the GPU where there is one. Fails if the named one is missing.
at::Device chooseDevice(const std::string& name = {});

/// The fastest way to run on the device, within the settings' precision.
Pass fastestPass(at::Device device, const TrainSettings& settings);

}  // namespace taxo::model
