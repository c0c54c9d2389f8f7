#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

/// Adds every part of the program to the window of an open project.
void wire(Workbench& bench);

}  // namespace taxo::ui
