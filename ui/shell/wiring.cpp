#include "ui/shell/wiring.h"

#include "ui/evaluate/evaluate.h"
#include "ui/evaluate/node_section.h"
#include "ui/explore/explore.h"
#include "ui/explore/inspector.h"
#include "ui/runs/runs.h"
#include "ui/shell/model_files.h"

namespace taxo::ui {

// Menu entries and the inspector's sections come in the order of these lines.
void wire(Workbench& bench) {
    auto* explore = new Explore(bench);
    explore->inspector().addSection(new NodeSection(bench.session()));
    addModelFiles(bench);
    addEvaluate(bench);
    addRuns(bench);
}

}  // namespace taxo::ui
