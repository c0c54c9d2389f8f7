#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

/// Menu entries that load and export models. Also has the current model predict the texts that it hasn't
/// seen.
void addModelFiles(Workbench& bench);

}  // namespace taxo::ui
