#include "core/store/documents.h"
#include "core/store/undo.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class HistoryTest : public QObject {
    Q_OBJECT

    static Project pets(const Scratch& scratch) {
        return makeProject(
            scratch / "p.taxo", {"Pets > Cats", "Pets > Dogs", "Meat"},
            {{"cat food", {{"Pets > Cats"}}}, {"steak", {{"Meat"}}, Split::Test}, {"leash", std::nullopt}});
    }

    static StepId relabel(Project& project, std::int64_t document, std::string_view path) {
        Edit edit(project, "Relabel");
        edit.annotate(DocumentId{document}, {.labels = {{nodeAt(project, path)}}});
        return edit.commit().value();
    }

private slots:
    void undoAndRedoSurviveAReopen() {
        const Scratch scratch;
        {
            Project project = pets(scratch);
            relabel(project, 3, "Pets > Dogs");
        }
        Project project = Project::open(scratch / "p.taxo");
        undo(project);
        QCOMPARE(labelsOf(project, 3), "null");
        VERIFY_FAILS_WITH(undo(project), "no edit to undo");
        redo(project);
        QCOMPARE(labelsOf(project, 3), "Pets > Dogs");
        QCOMPARE(number(historyPosition(project)), 4);
    }

    void anUncommittedEditLeavesNothing() {
        const Scratch scratch;
        Project project = pets(scratch);
        {
            Edit edit(project, "Delete");
            edit.removeNode(nodeAt(project, "Meat"));
            QCOMPARE(project.taxonomy()->size(), 3);
        }
        QCOMPARE(project.taxonomy()->size(), 4);
        QCOMPARE(number(historyPosition(project)), 1);
    }

    void labelsOfRemovedNodesMoveUpAndWaitForReview() {
        const Scratch scratch;
        Project project = pets(scratch);
        const std::array gone{nodeAt(project, "Pets > Cats"), nodeAt(project, "Meat")};
        Edit edit(project, "Delete");
        for (const NodeId node : gone) edit.removeNode(node);
        edit.commit();
        QCOMPARE(labelsOf(project, 1), "Pets");
        QCOMPARE(labelsOf(project, 2), "null");
        QVERIFY(readDocument(project, DocumentId{2}).annotation.displaced);
        undo(project);
        QCOMPARE(labelsOf(project, 1), "Pets > Cats");
        QVERIFY(!readDocument(project, DocumentId{2}).annotation.displaced);
    }

    void revertKeepsLaterCorrections() {
        const Scratch scratch;
        Project project = pets(scratch);
        const StepId first = relabel(project, 1, "Meat");
        relabel(project, 1, "Pets > Dogs");
        QCOMPARE(revert(project, first).skipped, 1);
        QCOMPARE(labelsOf(project, 1), "Pets > Dogs");
    }

    void countsUnseenEditsWithTestLabelsApart() {
        const Scratch scratch;
        Project project = pets(scratch);
        const StepId seen = historyPosition(project);
        relabel(project, 2, "Pets");
        relabel(project, 3, "Pets");
        relabel(project, 1, "Pets");
        undo(project);
        const EditsSince edits = editsSince(project, seen);
        QCOMPARE(edits.labels, 1);
        QCOMPARE(edits.testLabels, 1);
        QCOMPARE(edits.nodes, 0);
    }
};

TAXO_TEST(HistoryTest)

}  // namespace taxo::test

#include "history_test.moc"
