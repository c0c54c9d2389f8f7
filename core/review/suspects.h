#pragma once

#include "core/base/progress.h"
#include "core/review/item.h"

namespace taxo {

/// Every labelled document, worst first. Its score is the probability that its labels are wrong, or 0 once
/// someone has reviewed it. It needs no run, and learns nothing from test texts or the model's own labels.
ReviewQueue rankSuspects(const Project& project, const Progress& progress = ignoreProgress);

/// Those of them that are worth a person's time.
ReviewQueue findSuspects(const Project& project, const Progress& progress = ignoreProgress);

}  // namespace taxo
