#include "core/editing/tree.h"

#include "core/editing/labels.h"
#include "core/editing/split.h"
#include "core/store/documents.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class TreeEditTest : public QObject {
    Q_OBJECT

    static Project clothes(const Scratch& scratch) {
        return makeProject(scratch / "p.taxo", {"Men > Shoes", "Men > Ties", "Women > Shoes", "Sale"},
                           {{"brogues", {{"Men > Shoes"}}},
                            {"silk tie", {{"Men > Ties", "Sale"}}},
                            {"sneakers", {{"Men > Shoes", "Women > Shoes"}}}});
    }

private slots:
    void labelsFollowARenameAndAMove() {
        const Scratch scratch;
        Project project = clothes(scratch);
        changeNode(project, nodeAt(project, "Men"), "Gents > 40", std::nullopt);
        QCOMPARE(labelsOf(project, 1), "Gents \\> 40 > Shoes");
        moveNode(project, nodeAt(project, "Gents \\> 40 > Ties"), nodeAt(project, "Sale"));
        QCOMPARE(labelsOf(project, 2), "Sale > Ties");
    }

    void mergeJoinsChildrenOfTheSameName() {
        const Scratch scratch;
        Project project = clothes(scratch);
        mergeNode(project, nodeAt(project, "Men"), nodeAt(project, "Women"));
        QCOMPARE(project.taxonomy()->size(), 4);
        QCOMPARE(labelsOf(project, 2), "Women > Ties | Sale");
        QCOMPARE(labelsOf(project, 3), "Women > Shoes");
        QVERIFY(!readDocument(project, DocumentId{3}).annotation.displaced);
    }

    void refusesCyclesAndAmbiguousPaths() {
        const Scratch scratch;
        Project project = clothes(scratch);
        VERIFY_FAILS_WITH(moveNode(project, nodeAt(project, "Men"), nodeAt(project, "Men > Ties")),
                          "its own branch");
        VERIFY_FAILS_WITH(moveNode(project, nodeAt(project, "Men > Shoes"), nodeAt(project, "Women")),
                          "two nodes");
        VERIFY_FAILS_WITH(addNode(project, kRootId, " "), "empty name");
        QCOMPARE(number(historyPosition(project)), 1);
    }

    void splitProposesByNameThenByLikeness() {
        const Scratch scratch;
        const std::vector<std::string> food{"Cat Food"};
        Project project = makeProject(scratch / "p.taxo", food,
                                      {{"dry cat kibble", food},
                                       {"wet food pouches", food},
                                       {"kibble", food},
                                       {"something else", food}});
        applySplit(project,
                   proposeSplit(project, nodeAt(project, "Cat Food"), {"Dry Cat Food", "Wet Cat Food"}));
        QCOMPARE(labelsOf(project, 1), "Cat Food > Dry Cat Food");
        QCOMPARE(labelsOf(project, 2), "Cat Food > Wet Cat Food");
        QCOMPARE(labelsOf(project, 3), "Cat Food > Dry Cat Food");
        QCOMPARE(labelsOf(project, 4), "Cat Food");
    }

    void bulkReplaceTouchesOnlyItsBranch() {
        const Scratch scratch;
        Project project = clothes(scratch);
        const std::vector all{DocumentId{1}, DocumentId{2}, DocumentId{3}};
        const BulkChange change{BulkChange::Kind::Replace, nodeAt(project, "Men > Shoes"),
                                nodeAt(project, "Sale")};
        QCOMPARE(previewBulk(project, all, change).size(), 2);
        QCOMPARE(applyBulk(project, all, change), 2);
        QCOMPARE(labelsOf(project, 3), "Women > Shoes | Sale");
        QCOMPARE(number(historyPosition(project)), 2);
    }

    void theModelNeverReplacesALabel() {
        const Scratch scratch;
        Project project = clothes(scratch);
        const std::vector<Relabelling> guess{{DocumentId{1}, {{nodeAt(project, "Sale")}}}};
        QCOMPARE(relabel(project, guess, "Accept", LabelOrigin::Model), 0);
        QCOMPARE(labelsOf(project, 1), "Men > Shoes");
    }
};

TAXO_TEST(TreeEditTest)

}  // namespace taxo::test

#include "tree_test.moc"
