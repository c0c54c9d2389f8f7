#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "app/cli/scope_options.h"
#include "core/base/error.h"
#include "core/report/figures_json.h"

namespace taxo::cli {
namespace {

void printPoint(std::string_view name, const CoveragePoint& point) {
    fmt::print("{:<12}{:10.3f}{:11.1f}{:10.1f}{:8.1f}\n", name, point.threshold, 100 * point.precision,
               100 * point.coverage, 100 * point.recall);
}

class Thresholds : public Verb {
    void declare(Options& options) override {
        options.project(file_);
        options.run(run_);
        options.real("--precision", percent_, 0, 100, "The target, in percent");
        options.flag("--clear", clear_, "Take the target away");
        options.flag("--dry-run", dryRun_, "Fit and check the target, but don't save it");
        options.flag("--json", json_, "Print JSON");
    }

    void run() override {
        if (clear_ && percent_) fail<UsageError>("Give either --precision or --clear.");
        if (percent_ && *percent_ <= 1) fail<UsageError>("--precision is in percent: write 95 for 0.95.");
        Project project = Project::open(file_);
        const RunId run = requireRun(project, run_).id;
        for (const Split split : {Split::Val, Split::Test})
            completeScores(project, {.run = run, .split = split});
        const TradeOff tradeOff = readTradeOff(project, run, progressBar());
        std::optional<TargetFit> fit;
        if (percent_)
            fit = fitPrecisionTarget(tradeOff, *percent_ / 100);
        else if (!clear_)
            fit = savedFit(project, run, tradeOff);
        if ((percent_ || clear_) && !dryRun_) {
            setPrecisionTarget(project, run, fit);
            say(fmt::format("Saved with run {}.", number(run)));
        }
        json_ ? printAsJson(run, tradeOff, fit) : printAsText(tradeOff, fit);
    }

    static void printAsJson(RunId run, const TradeOff& tradeOff, const std::optional<TargetFit>& fit) {
        printJson(
            {{"run", run},
             {"target", fit ? Json(std::round(1e6 * fit->target) / 1e4) : Json()},
             {"validation", fit ? coverageJson(fit->validation) : Json()},
             {"test", fit && fit->test ? coverageJson(*fit->test) : Json()},
             {"curves",
              {{"validation", coverageJson(tradeOff.validation)}, {"test", coverageJson(tradeOff.test)}}}});
    }

    static void printAsText(const TradeOff& tradeOff, const std::optional<TargetFit>& fit) {
        fmt::print("{}\n",
                   fit ? fmt::format("Target: {:g}% precision", 100 * fit->target) : "No target is set.");
        fmt::print("{:<12}{:>10}{:>11}{:>10}{:>8}\n", "Texts", "Threshold", "Precision", "Coverage",
                   "Recall");
        if (fit) {
            printPoint("validation", fit->validation);
            if (fit->test) printPoint("test", *fit->test);
            return;
        }
        for (const float threshold : {0.0F, 0.5F, 0.7F, 0.8F, 0.9F, 0.95F, 0.99F})
            if (const auto point = pointAt(tradeOff.validation, threshold)) printPoint("validation", *point);
    }

    Path file_;
    std::optional<RunId> run_;
    std::optional<double> percent_;
    bool clear_ = false;
    bool dryRun_ = false;
    bool json_ = false;
};

const Registration<Thresholds> thresholdsVerb("thresholds", "Show or set a run's precision target");

}  // namespace
}  // namespace taxo::cli
