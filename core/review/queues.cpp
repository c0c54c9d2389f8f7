#include "core/review/queues.h"

#include "core/review/disagreements.h"
#include "core/review/duplicates.h"
#include "core/review/marked.h"
#include "core/review/suspects.h"
#include "core/review/unlabelled.h"

namespace taxo {

ReviewQueue makeQueue(const Project& project, QueueKind kind, const Progress& progress, std::size_t most) {
    if (kind == QueueKind::Suspects) return findSuspects(project, progress);
    if (kind == QueueKind::Conflicts) return findDuplicates(project, progress).conflicts;
    if (kind == QueueKind::Leaks) return findDuplicates(project, progress).leaks;
    if (kind == QueueKind::Disagreements) return findDisagreements(project);
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const auto run = currentRun(project);
    const auto predictions = run ? std::make_unique<RunPredictions>(project, *run) : nullptr;
    if (kind == QueueKind::Unlabelled) return findUnlabelled(project, predictions.get(), most);
    return kind == QueueKind::Displaced ? findDisplaced(project, predictions.get())
                                        : findFlagged(project, predictions.get());
}

}  // namespace taxo
