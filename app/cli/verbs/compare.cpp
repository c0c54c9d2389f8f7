#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/scope_options.h"
#include "core/base/error.h"
#include "core/report/figures_json.h"

namespace taxo::cli {
namespace {

constexpr std::size_t kNodesInText = 10;

void printComparison(const Comparison& comparison) {
    fmt::print("{}\n\nOn {}: {} texts\n", comparison.verdict(), describe(comparison.scope), comparison.texts);
    const auto& [value, low, high] = comparison.change;
    for (const auto& [key, name, member] : kMetricFields)
        fmt::print("  {:<12} {:6.2f} → {:6.2f}  {:+6.2f}   95% interval {:+.1f} to {:+.1f}\n", name(),
                   comparison.metricsBefore.*member, comparison.metricsAfter.*member, value.*member,
                   low.*member, high.*member);
    fmt::print("\nFixed: {}\nBroken: {}\n", comparison.fixed.texts, comparison.broken.texts);
    if (comparison.editedTestLabels > 0)
        fmt::print("Test labels edited since the earlier run: {}\n", comparison.editedTestLabels);
    for (const NodeIndex node : comparison.mostChanged(kNodesInText))
        fmt::print("  F1 {:+6.1f}  {}\n", 100 * comparison.nodes[node].f1Change(),
                   comparison.taxonomy->path(node));
}

class Compare : public Verb {
    void declare(Options& options) override {
        scope_.declare(options);
        options.integer("--against", against_, 1, "The run to compare with (the one before)");
        options.flag("--json", json_, "Print JSON");
    }

    void run() override {
        const Project project = scope_.open();
        const Scope after = scope_.scope(project);
        const auto other = against_ ? RunId{*against_} : runBefore(readRuns(project), after.run);
        if (!other)
            fail("Run {} has no run before it. Train again, or name one with --against.", number(after.run));
        const RunId before = requireRun(project, other).id;
        completeScores(project, after);
        completeScores(project, {before, after.source, after.split});
        const Comparison comparison = compareRuns(project, before, after, scope_.weighting(), progressBar());
        if (comparison.texts == 0) fail("{} Try `--cross-validated`.", comparison.verdict());
        json_ ? printJson(comparisonJson(comparison)) : printComparison(comparison);
    }

    ScopeOptions scope_;
    std::optional<std::int64_t> against_;
    bool json_ = false;
};

const Registration<Compare> compareVerb("compare", "Compare two runs on the same texts and today's labels");

}  // namespace
}  // namespace taxo::cli
