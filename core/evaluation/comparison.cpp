#include "core/evaluation/comparison.h"

#include <fmt/format.h>

#include <cmath>

#include "core/evaluation/study.h"
#include "core/store/history.h"

namespace taxo {
namespace {

void countChanges(const HeldOut& before, const HeldOut& after, Weighting weighting, Comparison& comparison) {
    const Taxonomy& taxonomy = after.taxonomy();
    MetricsCounter counterBefore(taxonomy);
    MetricsCounter counterAfter(taxonomy);
    comparison.nodes.resize(taxonomy.size());
    for (std::size_t row = 0; row < after.size(); ++row) {
        const Case was = before[row];
        const Case now = after[row];
        counterBefore.add(was.labelled, was.predicted, was.weight(weighting));
        counterAfter.add(now.labelled, now.predicted, now.weight(weighting));
        const bool changed = was.isRight() != now.isRight();
        if (changed) (now.isRight() ? comparison.fixed : comparison.broken).add(now);
        for (const NodeIndex node : taxonomy.withAncestors(now.labelled)) {
            Comparison::NodeChange& change = comparison.nodes[node];
            ++change.labelled;
            if (changed) ++(now.isRight() ? change.fixed : change.broken);
        }
    }
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        comparison.nodes[node].before = counterBefore.nodes()[node];
        comparison.nodes[node].after = counterAfter.nodes()[node];
    }
}

}  // namespace

std::vector<NodeIndex> Comparison::mostChanged(std::size_t count) const {
    std::vector<NodeIndex> changed;
    for (NodeIndex node = 0; node < std::ssize(nodes); ++node)
        if (nodes[node].fixed + nodes[node].broken > 0 || nodes[node].f1Change() != 0)
            changed.push_back(node);
    std::ranges::stable_sort(changed, std::greater{}, [&](NodeIndex node) {
        return std::abs(nodes[node].f1Change()) * nodes[node].after.wanted;
    });
    changed.resize(std::min(count, changed.size()));
    return changed;
}

std::string Comparison::verdict() const {
    if (texts == 0) return phrase("The two runs have no held-out texts in common.");
    std::string changes;
    bool better = false;
    bool worse = false;
    for (const MetricField& field : std::span(kMetricFields).first(2)) {
        if (!exceedsNoise(field.member)) continue;
        (change.value.*field.member > 0 ? better : worse) = true;
        changes += fmt::format("{}{} {:+.1f}", changes.empty() ? "" : phrase(" and "), field.name(),
                               change.value.*field.member);
    }
    if (changes.empty())
        return phrase("Runs {} and {} differ in F1 by no more than noise.", number(before),
                      number(scope.run));
    const auto run = number(scope.run);
    if (better && worse)
        return phrase("Run {} differs from run {}: {}, which is more than noise.", run, number(before),
                      changes);
    return better ? phrase("Run {} is better than run {}: {}, which is more than noise.", run, number(before),
                           changes)
                  : phrase("Run {} is worse than run {}: {}, which is more than noise.", run, number(before),
                           changes);
}

std::optional<RunId> runBefore(const std::vector<Run>& runs, RunId run) {
    std::optional<RunId> before;
    for (const Run& other : runs)
        if (other.id < run && other.id > before && other.state == RunState::Complete && !isOfStudy(other))
            before = other.id;
    return before;
}

Comparison compareRuns(const Project& project, RunId before, const Scope& after, Weighting weighting,
                       const Progress& progress) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    HeldOut earlier = HeldOut::read(project, {before, after.source, after.split}, progress);
    HeldOut later = HeldOut::read(project, after, progress);
    if (earlier.unscored() + later.unscored() > 0) {
        earlier = earlier.only([&](DocumentId id) { return later.find(id).has_value(); });
        later = later.only([&](DocumentId id) { return earlier.find(id).has_value(); });
    }
    const Resampled was = resample(earlier, weighting);
    const Resampled now = resample(later, weighting);
    const StepId seen =
        std::min(readRun(project, before).historyPosition, readRun(project, after.run).historyPosition);
    Comparison comparison{.taxonomy = later.sharedTaxonomy(),
                          .before = before,
                          .scope = after,
                          .texts = static_cast<std::int64_t>(later.size()),
                          .metricsBefore = was.value,
                          .metricsAfter = now.value,
                          .change = estimateOfChange(was, now),
                          .editedTestLabels = editsSince(project, seen).testLabels};
    countChanges(earlier, later, weighting, comparison);
    return comparison;
}

}  // namespace taxo
