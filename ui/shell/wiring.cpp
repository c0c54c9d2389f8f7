#include "ui/shell/wiring.h"

namespace taxo::ui {

// Menu entries come in the order of these lines.
void wire([[maybe_unused]] Workbench& bench) {}

}  // namespace taxo::ui
