#include <random>

#include "core/prediction/labeller.h"
#include "core/taxonomy/builder.h"
#include "core/taxonomy/finder.h"
#include "core/taxonomy/path.h"
#include "core/taxonomy/priors.h"
#include "tests/support/harness.h"

namespace taxo::test {

class TaxonomyTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Taxonomy> treeOf(const std::vector<std::string>& paths) {
        return std::make_shared<const Taxonomy>(taxonomyOfPaths(paths));
    }

private slots:
    void anyNamesSurviveTheirPath() {
        std::mt19937 random(1);
        for (int round = 0; round < 500; ++round) {
            std::vector<std::string> names(1 + random() % 4);
            for (std::string& name : names)
                for (auto letters = 1 + random() % 5; letters > 0; --letters)
                    name += std::array{"a", ">", "\\", "x > y", "é"}[random() % 5];
            QCOMPARE(parsePath(formatPath(names)), names);
        }
    }

    void refusesCyclesAndTreesPastTheLimit() {
        VERIFY_FAILS_WITH(Taxonomy({{NodeId{1}, NodeId{2}, "A"}, {NodeId{2}, NodeId{1}, "B"}}),
                          "no way to the top");
        VERIFY_FAILS_WITH(TaxonomyBuilder().path(std::vector<std::string>(101, "A")), "100 levels");
    }

    void priorsAreSharesOfTheParentsTexts() {
        const auto tree = treeOf({"A > B", "A > C", "D > E", "D > F"});
        NodeCounts counts(*tree);
        for (const NodeSet& labels : {NodeSet{1, 2}, NodeSet{1}, NodeSet{0}, NodeSet{1}, NodeSet{}})
            counts.add(*tree, labels);
        QCOMPARE(priors(*tree, counts), (std::vector{0.8F, 0.75F, 0.25F, 0.0F, 0.5F, 0.5F}));
    }

    void findsPathsByPartsOfTheirNames() {
        const auto tree =
            treeOf({"Pets > Cats > Cat Food > Wet", "Pets > Dogs > Wet", "Home > Wet Wipes", "食品 > 猫粮"});
        const NodeFinder finder(tree);
        QCOMPARE(tree->paths(finder.find("WET cat", 9)),
                 std::vector<std::string>{"Pets > Cats > Cat Food > Wet"});
        QCOMPARE(tree->paths(finder.find("wet", 9)).back(), "Home > Wet Wipes");
        QCOMPARE(tree->paths(finder.find("猫", 9)), std::vector<std::string>{"食品 > 猫粮"});
        QVERIFY(finder.find("fish", 9).empty());
        QCOMPARE(finder.find("\u200B", 9), finder.find("", 9));
    }

    void anOldModelFollowsMovedAndDeletedNodes() {
        const auto model = treeOf({"A > B", "A > C", "D"});
        std::vector<Node> nodes = model->nodes();
        nodes[1].parent = nodes[3].id;
        nodes[1].name = "Renamed";
        nodes.erase(nodes.begin() + 2);
        const auto today = std::make_shared<const Taxonomy>(nodes);
        const Labeller labeller(model, today, {});
        const Prediction moved = labeller.label({{0, 0.9F}, {1, 0.8F}});
        QCOMPARE(today->paths(moved.labels), std::vector<std::string>{"D > Renamed"});
        QCOMPARE(probabilityOf(moved.scores, *today->findPath("D")), 0.8F);
        QCOMPARE(today->paths(labeller.label({{0, 0.9F}, {2, 0.8F}}).labels), std::vector<std::string>{"A"});
    }
};

TAXO_TEST(TaxonomyTest)

}  // namespace taxo::test

#include "taxonomy_test.moc"
