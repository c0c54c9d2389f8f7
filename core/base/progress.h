#pragma once

#include <functional>
#include <string_view>

#include "core/base/translation.h"

namespace taxo {

/// Long work reports its stage and the fraction done here. The listener stops it by throwing Cancelled.
using Progress = std::function<void(std::string_view stage, double fraction)>;

inline void ignoreProgress(std::string_view /*stage*/, double /*fraction*/) {}

}  // namespace taxo
