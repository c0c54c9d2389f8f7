#include "ui/session/standing.h"

namespace taxo::ui {
namespace {

void countLabels(Census& census, const Taxonomy& taxonomy, const Annotation& annotation, int by) {
    if (!annotation.labels) return;
    census.documents.labelled += by;
    for (const NodeIndex node : taxonomy.withAncestors(taxonomy.indices(*annotation.labels)))
        census.inBranch[node] += by;
}

}  // namespace

Verdict::Verdict(HeldOut judged) : cases(std::move(judged)), nodes(nodeFigures(cases)) {
    std::vector<Tally> tallies(nodes.size());
    std::ranges::transform(nodes, tallies.begin(), &NodeFigures::texts);
    metrics = metricsOf(tallies);
}

Census takeCensus(const Project& project, std::optional<StepId> seen, const Census* earlier) {
    const auto taxonomy = project.taxonomy();
    const auto changes = earlier ? fewChangesSince(project, earlier->position) : std::nullopt;
    Census census{.position = historyPosition(project),
                  .documents = changes ? earlier->documents : countDocuments(project),
                  .inBranch = changes ? earlier->inBranch : countByNode(project, *taxonomy).inBranch,
                  .unseen = seen ? editsSince(project, *seen) : EditsSince{}};
    for (const DocumentChange& change : changes.value_or(std::vector<DocumentChange>())) {
        countLabels(census, *taxonomy, change.before, -1);
        countLabels(census, *taxonomy, change.after, 1);
    }
    NodeCounts counts(*taxonomy);
    counts.inBranch = census.inBranch;
    counts.texts = census.documents.labelled;
    census.priors = priors(*taxonomy, counts);
    return census;
}

Judgement judgeRun(const Project& project, const Scope& scope, const RunPredictions& predictions,
                   const Judgement& earlier, const Progress& progress) {
    const StepId position = historyPosition(project);
    const auto changes = earlier.verdict ? fewChangesSince(project, earlier.position) : std::nullopt;
    if (!changes) return {position, std::make_shared<const Verdict>(HeldOut::read(project, scope, progress))};

    std::set<DocumentId> changed;
    for (const DocumentChange& change : *changes)
        if (!scope.split || scope.split == readDocument(project, change.id, Detail::WithoutText).split)
            changed.insert(change.id);
    if (changed.empty()) return {position, earlier.verdict};
    return {position,
            std::make_shared<const Verdict>(earlier.verdict->cases.revised(project, predictions, changed))};
}

}  // namespace taxo::ui
