#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/scope_options.h"
#include "core/base/error.h"
#include "core/report/figures_json.h"

namespace taxo::cli {
namespace {

constexpr std::int64_t kLossesInJson = 100;
constexpr std::int64_t kLossesInText = 10;

void printLosses(const HeldOut& cases, const std::vector<Loss>& losses) {
    for (const Loss& loss : losses)
        fmt::print("  {}: {}\n", describe(cases.taxonomy(), loss.pairing), describe(cases, loss.amount));
}

void printSummary(const HeldOut& cases, const Evaluation& evaluation) {
    fmt::print("Run {} on {}: {} texts{}\n\n", number(cases.scope().run), describe(cases.scope()),
               cases.size(), evaluation.weighting == Weighting::Traffic ? ", weighted by traffic" : "");
    const auto& [value, low, high] = evaluation.estimate;
    for (const MetricField& field : kMetricFields)
        fmt::print("  {:<12} {:6.2f}   95% interval {:.1f}–{:.1f}\n", field.name(), value.*field.member,
                   low.*field.member, high.*field.member);
    fmt::print(
        "\nThe paper's rule (each node at 0.5 or more, Macro-F1 over all nodes): Micro-F1 {:.2f}, Macro-F1 "
        "{:.2f}\n",
        evaluation.paperRule.microF1, evaluation.paperRule.macroF1);
    fmt::print("Texts with an inconsistent path: {}\nCalibration error: {:.3f}\n",
               evaluation.paperRule.inconsistentTexts, evaluation.calibration.error);
    if (evaluation.precisionTarget)
        fmt::print("Precision target: {:g}%\n", 100 * *evaluation.precisionTarget);
    if (evaluation.editedTestLabels > 0)
        fmt::print("Test labels edited since the run: {}\n", evaluation.editedTestLabels);
    fmt::print("\n{:<14} {:>8} {:>9} {:>9}\n", "By depth", "Texts", "Micro-F1", "Macro-F1");
    for (const Slice& slice : evaluation.slicings.byLevel.slices)
        fmt::print("  {:<12} {:8} {:9.2f} {:9.2f}\n", slice.name, slice.texts, slice.metrics.microF1,
                   slice.metrics.macroF1);
    if (evaluation.losses.empty()) return;
    fmt::print("\nErrors: {}\n", describe(cases, evaluation.errors.all));
    for (const ErrorKind kind : kErrorKinds)
        if (const Amount& amount = evaluation.errors.byKind[number(kind)]; amount.texts > 0)
            fmt::print("  {}: {}\n", errorKindName(kind), describe(cases, amount));
    fmt::print("\nLargest losses\n");
    printLosses(cases, evaluation.losses);
}

class Evaluate : public Verb {
    void declare(Options& options) override {
        scope_.declare(options);
        options.integer("--top", top_, 1, "How many of the largest losses to list");
        options.text("--node", path_, "Add this path's confusions and precision-recall curve");
        options.flag("--json", json_, "Print every figure, as JSON");
    }

    void run() override {
        const Project project = scope_.open();
        const Weighting weighting = scope_.weighting();
        if (!path_.empty() && project.taxonomy()->findPath(path_).value_or(kRoot) == kRoot)
            fail<UsageError>("--node: the taxonomy has no path \"{}\". Write it in full, as A > B > C.",
                             path_);
        const HeldOut cases = scope_.read(project);
        const auto node = path_.empty() ? std::nullopt : cases.taxonomy().findPath(path_);
        const std::size_t top = top_.value_or(json_ ? kLossesInJson : kLossesInText);
        const Evaluation evaluation = evaluate(project, cases, weighting, top, progressBar());
        const std::vector<NodeFigures> nodes = nodeFigures(cases);
        if (json_) {
            Json json = evaluationJson(cases, evaluation, nodes);
            if (node) json["node"] = nodeDetailsJson(cases, nodes, *node, weighting);
            printJson(json);
            return;
        }
        printSummary(cases, evaluation);
        if (!node) return;
        const Tally& tally = nodes[*node].tally(weighting);
        fmt::print("\n{}: {:.0f} texts, precision {:.1f}, recall {:.1f}, F1 {:.1f}\n", path_,
                   nodes[*node].texts.wanted, 100 * tally.precision(), 100 * tally.recall(),
                   100 * tally.f1());
        printLosses(cases, confusionsOf(cases, *node, weighting, top));
    }

    ScopeOptions scope_;
    std::optional<std::int64_t> top_;
    std::string path_;
    bool json_ = false;
};

const Registration<Evaluate> evaluateVerb("evaluate",
                                          "Score a run on held-out texts, and show where it fails");

}  // namespace
}  // namespace taxo::cli
