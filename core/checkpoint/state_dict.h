#pragma once

#include "core/base/files.h"
#include "core/model/parameters.h"

namespace taxo::checkpoint {

/// The `state_dict` of a file from torch.save, in the container of PyTorch 1.6 or the earlier one. Nothing in
/// it is run.
model::Tensors readStateDict(const Path& file);

}  // namespace taxo::checkpoint
