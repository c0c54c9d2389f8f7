#pragma once

#include "core/classifier/classifier.h"

namespace taxo::ranker {

/// `fast` and `accurate`: a first stage shortlists nodes for each text, and one small head ranks them.
Preset preset();

}  // namespace taxo::ranker
