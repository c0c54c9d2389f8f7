#include "core/evaluation/error_level.h"
#include "core/evaluation/evaluation.h"
#include "core/store/edit.h"
#include "core/taxonomy/builder.h"
#include "tests/support/harness.h"
#include "tests/support/stored_run.h"

namespace taxo::test {

class MetricsTest : public QObject {
    Q_OBJECT

    static NodeSet nodesOf(const Taxonomy& taxonomy, const std::vector<std::string>& paths) {
        NodeSet nodes;
        for (const std::string& path : paths) nodes.push_back(taxonomy.findPath(path).value());
        return taxonomy.deepest(nodes);
    }

    /// Texts of one label among ten, of which about `share` are predicted right.
    static HeldOut coinFlips(int texts, double share, unsigned seed) {
        HeldOut cases(
            std::make_shared<Taxonomy>(taxonomyOfPaths({"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"})),
            {});
        std::mt19937 random(seed);
        for (int text = 1; text <= texts; ++text) {
            const NodeIndex label = text % 10;
            cases.add(DocumentId{text}, 1, NodeSet{label},
                      {{random() % 1000 < share * 1000 ? label : (label + 1) % 10}});
        }
        return cases;
    }

private slots:
    void matchesScikitLearnAndHiClass() {
        const Json peers = Json::parse(readFile(sourceFolder() / "tests/core/evaluation/peer_case.json"));
        const auto taxonomy = std::make_shared<Taxonomy>(taxonomyOfPaths(peers["paths"]));
        HeldOut cases(taxonomy, {});
        for (int row = 0; row < std::ssize(peers["labelled"]); ++row)
            cases.add(DocumentId{row + 1}, peers["weights"][row], nodesOf(*taxonomy, peers["labelled"][row]),
                      {nodesOf(*taxonomy, peers["predicted"][row])});
        const Metrics plain = resample(cases, Weighting::Texts).value;
        const Metrics weighted = resample(cases, Weighting::Traffic).value;
        for (const auto& [key, name, member] : kMetricFields) {
            QCOMPARE(plain.*member, peers["scikit_learn"].at(key).get<double>());
            QCOMPARE(weighted.*member, peers["scikit_learn_weighted"].at(key).get<double>());
            if (peers["hiclass"].contains(key)) QCOMPARE(plain.*member, peers["hiclass"][key].get<double>());
        }
        const std::vector<NodeFigures> nodes = nodeFigures(cases);
        for (NodeIndex node = 0; node < taxonomy->size(); ++node)
            QCOMPARE(100 * nodes[node].texts.f1(), peers["node_f1"].at(taxonomy->path(node)).get<double>());
    }

    void intervalsHaveTheBinomialWidth() {
        // The larger case is resampled in groups.
        for (const int texts : {500, 20'000}) {
            const auto [value, low, high] = estimateOf(resample(coinFlips(texts, 0.8, 1), Weighting::Texts));
            const double expected = 2 * 1.96 * std::sqrt(value.microF1 * (100 - value.microF1) / texts);
            for (const MetricField& field : kMetricFields) {
                QVERIFY(low.*field.member < value.*field.member && value.*field.member < high.*field.member);
                QVERIFY2(std::abs((high.*field.member - low.*field.member) / expected - 1) < 0.15, field.key);
            }
        }
    }

    void aChangeIsMeasuredOnTheSameResamples() {
        const Resampled before = resample(coinFlips(1000, 0.80, 1), Weighting::Texts);
        const Estimate none = estimateOfChange(before, before);
        QCOMPARE(none.high.macroF1 - none.low.macroF1, 0.0);
        // The same seed fixes a few texts and breaks none: a small gain, but a sure one.
        QVERIFY(estimateOfChange(before, resample(coinFlips(1000, 0.815, 1), Weighting::Texts)).low.microF1 >
                0);
        const Estimate luck = estimateOfChange(before, resample(coinFlips(1000, 0.80, 2), Weighting::Texts));
        QVERIFY(luck.low.microF1 < 0 && luck.high.microF1 > 0);
    }

    void thePapersRuleTakesNodesOneByOne() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"A > x", "A > y", "B"},
                                      {{"one", {{"A > x"}}, Split::Test}, {"two", {{"A > x"}}, Split::Test}});
        const RunId run = storeRun(project, {{{"A > x", 0.9F}}, {{"A", 0.4F}, {"A > x", 0.6F}}});
        const PaperRule paper = paperRuleOf(HeldOut::read(project, {run}));
        QCOMPARE(paper.inconsistentTexts, 1);
        QCOMPARE(paper.microF1, 100 * 6.0 / 7);
        QCOMPARE(paper.macroF1, 100 * (2.0 / 3 + 1) / 4);
    }

    void onlyHeldOutTruthCounts() {
        const Scratch scratch;
        const Sample test{"t", {{"A"}}, Split::Test};
        Project project =
            makeProject(scratch / "p.taxo", {"A", "B"},
                        {test, test, test, {"t", std::nullopt, Split::Test}, {"t", {{"A"}}}, test});
        const RunId run = storeRun(project, std::vector<PathScores>(5, {{"A", 1}}));
        Edit edit(project, "Mark");
        edit.annotate(DocumentId{2}, {.labels = {{nodeAt(project, "A")}}, .origin = LabelOrigin::Model});
        edit.annotate(DocumentId{3}, {.labels = {{nodeAt(project, "A")}}, .pinned = true});
        edit.commit();
        const HeldOut cases = HeldOut::read(project, {run});
        QCOMPARE(cases.size(), 1);
        QCOMPARE(cases[0].id, DocumentId{1});
        QCOMPARE(cases.unscored(), 1);
    }

    void errorsHaveKindsAndLevels() {
        const Taxonomy tree = taxonomyOfPaths({"A > a > x", "A > a > y", "A > b > z", "B > c"});
        const auto told = [&](const std::vector<std::string>& labelled,
                              const std::vector<std::string>& predicted) {
            QStringList errors;
            for (const Pairing pairing : pairLabels(tree, nodesOf(tree, labelled), nodesOf(tree, predicted)))
                if (!pairing.isRight())
                    errors << QString::fromStdString(fmt::format(
                        "{}, {} {}", describe(tree, pairing), errorKindKey(errorKind(tree, pairing)),
                        errorLevel(tree, pairing, nodesOf(tree, labelled), nodesOf(tree, predicted))));
            return errors.join("; ");
        };
        QCOMPARE(told({"A > a > x", "B"}, {"A > a > x", "B"}), "");
        QCOMPARE(told({}, {}), "");
        QCOMPARE(told({"A > a > x"}, {"A > a > y"}), "x is taken for y, sibling 3");
        QCOMPARE(told({"A > a > x"}, {"A > b > z"}), "x is taken for z, wrong_branch 2");
        QCOMPARE(told({"A > a > x"}, {"A"}), "x stops at A, too_shallow 2");
        QCOMPARE(told({"A > a"}, {"A > a > y"}), "a is narrowed to y, too_deep 3");
        QCOMPARE(told({"A > a > x", "B > c"}, {"B > c"}), "x is missed, missed_intent 1");
        QCOMPARE(told({"A > a > x", "A > a > y"}, {"A > a > y"}), "x is missed, missed_intent 3");
        QCOMPARE(told({}, {"B"}), "B is wrongly added, extra_intent 1");
        QCOMPARE(told({"A > a > x", "A > a > y"}, {"A > a"}),
                 "x stops at a, too_shallow 3; y stops at a, too_shallow 3");
        QCOMPARE(told({"A > a > x", "A > b > z"}, {"A > a > y", "B > c"}),
                 "x is taken for y, sibling 3; z is taken for c, wrong_branch 1");
    }

    void calibrationAndCurvesFollowTheScores() {
        const Scratch scratch;
        const Sample a{"t", {{"A"}}, Split::Test};
        const Sample b{"t", {{"B"}}, Split::Test};
        Project project = makeProject(scratch / "p.taxo", {"A", "B"}, {a, b, a, a});
        const RunId run = storeRun(project, {{{"A", 1}}, {{"A", 0.75F}}, {{"A", 0.75F}}, {{"A", 0.25F}}});
        const HeldOut cases = HeldOut::read(project, {run});
        QCOMPARE(calibrationOf(cases).error, 2.0 / 3 * 0.25);
        const std::vector<ThresholdPoint> curve = precisionRecallCurve(cases, 0);
        QCOMPARE(curve.size(), 3);
        QCOMPARE(curve[1].tally.precision(), 2.0 / 3);
        QCOMPARE(curve[1].tally.recall(), 2.0 / 3);
        QCOMPARE(curve[2].tally.recall(), 1.0);
    }
};

TAXO_TEST(MetricsTest)

}  // namespace taxo::test

#include "metrics_test.moc"
