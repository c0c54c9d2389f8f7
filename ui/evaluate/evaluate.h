#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

/// The Evaluate workspace, with the actions that cross-validate and that save a report.
void addEvaluate(Workbench& bench);

}  // namespace taxo::ui
