#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

/// Import and export: their menu entries, and what takes files that are dropped on the window.
void addTransfer(Workbench& bench);

}  // namespace taxo::ui
