#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

/// The Runs workspace and its actions, and the notice of what each retraining changed.
void addRuns(Workbench& bench);

}  // namespace taxo::ui
