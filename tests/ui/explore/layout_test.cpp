#include "ui/tree/layout.h"

#include "core/taxonomy/builder.h"
#include "tests/support/harness.h"
#include "ui/tree/folding.h"

namespace taxo::test {

using namespace ui;

class LayoutTest : public QObject {
    Q_OBJECT

    static Taxonomy randomTree(std::mt19937& random) {
        TaxonomyBuilder builder;
        std::vector<NodeId> nodes{kRootId};
        for (int count = 0; count < 90; ++count) {
            const NodeId parent = nodes[random() % 3 == 0 ? random() % std::min<std::size_t>(nodes.size(), 2)
                                                          : random() % nodes.size()];
            nodes.push_back(builder.child(parent, std::to_string(count)).id);
        }
        return builder.build();
    }

    static TreeLayout layOut(const Taxonomy& tree, const Folding& folding, const NodeSet& kept = {}) {
        return {tree,
                [&](NodeIndex parent) {
                    return folding.shownChildren(tree, parent, kept, [](NodeIndex node) { return node; });
                },
                [](const Box& box) { return 100 + box.node; }, 9};
    }

private slots:
    void boxesNeverOverlapAndEveryChildIsAccountedFor() {
        std::mt19937 random(1);
        for (int round = 0; round < 40; ++round) {
            const Taxonomy tree = randomTree(random);
            Folding folding;
            folding.setAll(round % 2 == 0);
            for (int fold = 0; fold < 12; ++fold) {
                const NodeId node = tree.id(random() % tree.size());
                round % 2 == 0 ? folding.close(node) : folding.open(node);
            }
            const NodeIndex wanted = random() % tree.size();
            const TreeLayout layout = layOut(tree, folding, tree.lineage(wanted));
            QVERIFY(layout.boxOf(wanted));
            std::map<NodeIndex, std::size_t> children;
            for (const Box& box : layout.boxes()) {
                QCOMPARE(layout.boxesIn(box.rect), std::vector{&box});
                QCOMPARE(
                    std::ranges::count_if(layout.boxes(),
                                          [&](const Box& other) { return other.rect.intersects(box.rect); }),
                    1);
                QVERIFY(layout.bounds().contains(box.rect));
                children[box.isNode() ? tree.parent(box.node) : box.node] += std::max(1, box.hidden);
            }
            for (const auto& [parent, count] : children) QCOMPARE(count, tree.children(parent).size());
        }
    }

    void aWideNodeShowsItsLargestChildrenAndMoreOnRequest() {
        TaxonomyBuilder builder;
        for (int child = 0; child < 5000; ++child) builder.child(kRootId, std::to_string(child));
        const Taxonomy tree = builder.build();
        Folding folding;
        folding.open(kRootId);
        QCOMPARE(layOut(tree, folding).boxes().back().hidden, 4976);
        QVERIFY(layOut(tree, folding).boxOf(4999));
        for (int click = 0; click < 3; ++click)
            folding.showMore(kRootId, layOut(tree, folding).boxes().size());
        QCOMPARE(layOut(tree, folding).boxes().size(), 5000U);
    }

    void unlikelyBranchesFoldAwayButNeverTheLabels() {
        const Taxonomy tree = taxonomyOfPaths({"A > A1", "A > A2", "A > A3", "B > B1", "C > C1"});
        const auto at = [&](const char* path) { return *tree.findPath(path); };
        const Scores scores{{at("A"), 0.9F},
                            {at("A > A1"), 0.8F},
                            {at("A > A2"), 0.001F},
                            {at("A > A3"), 0.004F},
                            {at("B"), 0.002F}};
        QCOMPARE(tree.paths(likelyNodes(tree, scores, {at("A > A1"), at("C > C1")})),
                 (std::vector<std::string>{"A", "A > A1", "A > A3", "C", "C > C1"}));
    }
};

TAXO_TEST(LayoutTest)

}  // namespace taxo::test

#include "layout_test.moc"
