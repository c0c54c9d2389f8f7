#include "ui/shell/wiring.h"

#include "ui/explore/explore.h"
#include "ui/explore/inspector.h"
#include "ui/shell/model_files.h"

namespace taxo::ui {

// Menu entries and the inspector's sections come in the order of these lines.
void wire(Workbench& bench) {
    [[maybe_unused]] auto* explore = new Explore(bench);
    addModelFiles(bench);
}

}  // namespace taxo::ui
