#include "ui/shell/wiring.h"

#include "ui/evaluate/evaluate.h"
#include "ui/evaluate/node_section.h"
#include "ui/explore/explore.h"
#include "ui/explore/inspector.h"
#include "ui/review/review.h"
#include "ui/runs/runs.h"
#include "ui/shell/model_files.h"
#include "ui/shell/training_section.h"
#include "ui/shell/view_export.h"
#include "ui/transfer/transfer.h"

namespace taxo::ui {

// Menu entries and the inspector's sections come in the order of these lines.
void wire(Workbench& bench) {
    auto* explore = new Explore(bench);
    explore->inspector().addFirstSection(new TrainingSection(bench.session()));
    addTransfer(bench);
    addReview(bench, *explore);
    explore->inspector().addSection(new NodeSection(bench.session()));
    addViewExport(bench);
    addModelFiles(bench);
    addEvaluate(bench);
    addRuns(bench);
}

}  // namespace taxo::ui
