#include "core/evaluation/node_figures.h"
#include "core/evaluation/precision_target.h"
#include "tests/support/harness.h"
#include "tests/support/stored_run.h"

namespace taxo::test {

class TargetTest : public QObject {
    Q_OBJECT

    /// The surer a text, the likelier its leaf is right. Its parent always is, at 0.99.
    static Project graded(const Scratch& scratch, bool testIsAllWrong = false) {
        std::vector<Sample> samples;
        std::vector<PathScores> scores;
        std::mt19937 random(1);
        for (int text = 0; text < 2000; ++text) {
            const auto percent = 50 + random() % 49;
            const Split split = text % 2 == 0 ? Split::Val : Split::Test;
            const bool right = random() % 100 < percent && !(testIsAllWrong && split == Split::Test);
            samples.push_back({"t", {{right ? "A > x" : "A > y"}}, split});
            scores.push_back({{"A", 0.99F}, {"A > x", static_cast<float>(percent) / 100}});
        }
        Project project = makeProject(scratch / "p.taxo", {"A > x", "A > y"}, samples);
        storeRun(project, scores);
        return project;
    }

private slots:
    void theCurveIsWhatEachThresholdReallyGives() {
        const Scratch scratch;
        const Project project = makeJudgedProject(scratch / "p.taxo", 3);
        const TradeOff tradeOff = readTradeOff(project, RunId{2});
        for (const float threshold : {0.0F, 0.6F, 0.75F, 0.9F}) {
            DecisionRule rule;
            rule.backOffBelow = threshold;
            const HeldOut cases = HeldOut::read(project, {RunId{2}}, ignoreProgress, rule);
            MetricsCounter counter(cases.taxonomy());
            double labels = 0, right = 0, covered = 0;
            for (const Case& text : cases) {
                counter.add(text.labelled, text.predicted);
                covered += text.predicted.empty() ? 0 : 1;
                labels += text.predicted.size();
                for (const NodeIndex node : text.predicted)
                    right += std::ranges::count(cases.taxonomy().withAncestors(text.labelled), node);
            }
            const CoveragePoint point = pointAt(tradeOff.test, threshold).value();
            QCOMPARE(point.precision, right / labels);
            QCOMPARE(point.coverage, covered / cases.size());
            QCOMPARE(100 * point.recall, counter.metrics().recall);
        }
    }

    void doubtfulLabelsBackOffAndTheTargetHoldsOnTest() {
        const Scratch scratch;
        Project project = graded(scratch);
        const TargetFit fit = fitPrecisionTarget(readTradeOff(project, RunId{1}), 0.95);
        QVERIFY(fit.test->precision >= 0.95 && fit.test->precision < 0.98);
        QCOMPARE(fit.test->coverage, 1.0);
        setPrecisionTarget(project, RunId{1}, fit);
        QCOMPARE(precisionTarget(project, RunId{1}).value(), 0.95);
        const HeldOut cases = HeldOut::read(project, {RunId{1}});
        for (const Case& text : cases)
            QCOMPARE(cases.taxonomy().name(text.predicted[0]),
                     text.scores[1].probability < fit.validation.threshold ? "A" : "x");
        // A lower target is fitted as if there were none.
        QVERIFY(fitPrecisionTarget(readTradeOff(project, RunId{1}), 0.8).validation.threshold <
                fit.validation.threshold);
        setPrecisionTarget(project, RunId{1}, std::nullopt);
        QVERIFY(readRun(project, RunId{1}).rule == DecisionRule{});
    }

    void theTestSplitHasNoSayInTheFit() {
        const auto threshold = [](bool testIsAllWrong) {
            const Scratch scratch;
            const Project project = graded(scratch, testIsAllWrong);
            project.database().run(
                "INSERT INTO predictions SELECT run, 1, document, scores FROM predictions");
            return fitPrecisionTarget(readTradeOff(project, RunId{1}), 0.9).validation.threshold;
        };
        QCOMPARE(threshold(true), threshold(false));
    }

    void aTargetOutOfReachNamesOneWithin() {
        const Scratch scratch;
        const TradeOff tradeOff = readTradeOff(graded(scratch), RunId{1});
        VERIFY_FAILS_WITH(fitPrecisionTarget(tradeOff, 1), "Choose 99.9% or less");
        QVERIFY(fitPrecisionTarget(tradeOff, 0.999).validation.threshold > 0.9F);
        VERIFY_FAILS_WITH(fitPrecisionTarget({}, 0.9), "Cross-validate");
    }
};

TAXO_TEST(TargetTest)

}  // namespace taxo::test

#include "target_test.moc"
