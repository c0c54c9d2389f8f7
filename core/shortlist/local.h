#pragma once

#include "core/classifier/classifier.h"

namespace taxo::shortlist {

/// The traditional baseline: a linear classifier for each node, which knows neither the tree nor the names.
/// A child may come out likelier than its parent.
Preset localPreset();

}  // namespace taxo::shortlist
