#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "core/editing/labels.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/curation/edit_dialog.h"
#include "ui/curation/migration_dialog.h"
#include "ui/session/training.h"
#include "ui/tree/tree_panel.h"

namespace taxo::test {

class ReviewWindowTest : public QObject {
    Q_OBJECT

    static constexpr int kWrong = 20;
    const std::vector<std::string> paths{"Pets > Cats", "Pets > Dogs", "Food > Fruit",
                                         "Food > <b\\>Bread</b\\>"};

    /// Text n belongs to path n % 4, but the first 20 are labelled with its sibling.
    Project noisyProject(const Scratch& scratch) const {
        const std::vector<std::vector<std::string>> words{{"kitten", "litter", "catnip"},
                                                          {"puppy", "leash", "kennel"},
                                                          {"apple", "banana", "cherry"},
                                                          {"loaf", "bagel", "rye"}};
        std::vector<Sample> samples;
        samples.reserve(400);
        for (int text = 0; text < 400; ++text)
            samples.push_back(
                {fmt::format("{} {} {}", words[text % 4][text % 3], words[text % 4][text / 7 % 3], text),
                 {{paths[(text % 4) ^ (text < kWrong ? 1 : 0)]}},
                 text % 10 == 9 ? Split::Test : Split::Train});
        return makeProject(scratch / "p.taxo", {paths.begin(), paths.end()}, samples);
    }

    static void press(Window& window, int key, Qt::KeyboardModifiers modifiers = {}) {
        QWidget* focused = QApplication::focusWidget();
        QTest::keyClick(focused ? focused : &window, static_cast<Qt::Key>(key), modifiers);
    }

    static void openReview(Window& window) {
        window.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&window));
        press(window, Qt::Key_3, Qt::ControlModifier);
        QCoreApplication::processEvents();
        window.settle();
    }

    static std::int64_t selected(Window& window) {
        return number(window.session()->selection().document.value());
    }

    static void confirm(Window& window) {
        window.settle();
        QTest::keyClick(&window.find<ui::EditDialog>(), Qt::Key_Return);
        window.settle();
    }

private slots:
    void twentyKeysCorrectTwentyDocuments() {
        const Scratch scratch;
        const Project project = noisyProject(scratch);
        Window window(project.file());
        openReview(window);
        QVERIFY(window.find<QTableView>("Queue").selectionModel()->isRowSelected(0));
        const QAbstractItemModelTester tester(window.find<QTableView>("Queue").model());
        for (int key = 0; key < kWrong; ++key) press(window, Qt::Key_A);
        window.settle();
        for (int text = 0; text < kWrong; ++text)
            QCOMPARE(project.taxonomy()->findPath(labelsOf(project, text + 1)),
                     project.taxonomy()->findPath(paths[text % 4]));
        const EditsSince edits = editsSince(project, StepId{1});
        QCOMPARE(edits.labels, 18);
        QCOMPARE(edits.testLabels, 2);
    }

    void keepSkipPickAndUndoByKeyboard() {
        const Scratch scratch;
        const Project project = noisyProject(scratch);
        Window window(project.file());
        openReview(window);
        const auto decideBy = [&](int key) {
            const std::int64_t document = selected(window);
            press(window, key);
            window.settle();
            return document;
        };
        const auto annotationOf = [&](std::int64_t id) {
            return readDocument(project, DocumentId{id}).annotation;
        };
        const std::int64_t kept = decideBy(Qt::Key_K);
        QVERIFY(annotationOf(kept).reviewed);
        QVERIFY(annotationOf(decideBy(Qt::Key_S)).origin == LabelOrigin::Imported);
        const std::int64_t picked = decideBy(Qt::Key_1);
        QCOMPARE(annotationOf(picked).labels->front(), nodeAt(project, paths[(picked - 1) % 4]));
        const std::int64_t nowhere = decideBy(Qt::Key_N);
        QCOMPARE(labelsOf(project, nowhere), "");
        press(window, Qt::Key_Z, Qt::ControlModifier);
        window.settle();
        QCOMPARE(selected(window), nowhere);

        decideBy(Qt::Key_L);
        QTest::keyClicks(QApplication::focusWidget(), "fo fru");
        window.screenshot("review-picker");
        decideBy(Qt::Key_Return);
        QCOMPARE(labelsOf(project, nowhere), "Food > Fruit");

        window.click("Refresh");
        QCOMPARE(window.find<QTableView>("Queue").model()->rowCount(), kWrong - 3);
    }

    void aClickOnTheTreeTogglesALabel() {
        const Scratch scratch;
        const Project project = noisyProject(scratch);
        Window window(project.file());
        openReview(window);
        window.session()->selectDocument(DocumentId{21});
        for (const char* expected : {"Pets > Cats | Food > Fruit", "Pets > Cats"}) {
            emit window.find<ui::TreePanel>().nodeClicked(nodeAt(project, "Food > Fruit"));
            window.settle();
            QCOMPARE(labelsOf(project, 21), expected);
        }
    }

    void aPatternIsFixedAtOnceAndRevertedFromTheHistory() {
        const Scratch scratch;
        const Project project = noisyProject(scratch);
        Window window(project.file());
        openReview(window);
        auto& patterns = window.find<QTreeWidget>("Patterns");
        patterns.setCurrentItem(patterns.topLevelItem(1));
        QCOMPARE(window.find<QTableView>("Queue").model()->rowCount(), 5);
        window.click("Accept all");
        window.screenshot("review-accept-all");
        confirm(window);
        QCOMPARE(readStep(project, StepId{2}).documents, 5);

        window.trigger("History");
        window.find<QTableView>("History").selectRow(0);
        window.settle();
        window.screenshot("review-history");
        QCOMPARE(window.find<QTreeWidget>("Changes").topLevelItemCount(), 5);
        window.click("Revert");
        QCOMPARE(editsSince(project, StepId{1}).labels, 0);
    }

    void aFilterIsChangedInBulkAfterAPreview() {
        const Scratch scratch;
        const Project project = noisyProject(scratch);
        Window window(project.file());
        window.session()->showDocuments({.words = "kitten litter"});
        window.trigger("Change the labels of the listed");
        QTest::keyClicks(&window.find<QLineEdit>("Find a path"), "fruit");
        window.settle();
        const int previewed = window.find<QTreeWidget>("Preview").topLevelItemCount();
        QVERIFY(previewed > 10);
        confirm(window);
        QCOMPARE(readStep(project, StepId{2}).documents, previewed);
    }

    void theTreeIsEditedWithItsLabels() {
        const Scratch scratch;
        const Project project = noisyProject(scratch);
        Window window(project.file());
        ui::Session& session = *window.session();
        ui::train(session, {});
        window.settle();
        emit session.nodeDropped(nodeAt(project, "Pets > Cats"), nodeAt(project, "Food"));
        confirm(window);
        QCOMPARE(labelsOf(project, 21), "Food > Cats");

        session.selectNode(nodeAt(project, "Food > Cats"));
        window.trigger("Add a child");
        QTest::keyClicks(&window.find<QLineEdit>("Name"), "Catnip");
        confirm(window);
        QCOMPARE(session.selection().workspace, ui::Workspace::Review);
        QVERIFY(QString::fromStdString(session.focus().text()).contains("catnip"));

        session.selectNode(nodeAt(project, "Food > Fruit"));
        window.trigger("Split");
        window.find<QPlainTextEdit>().setPlainText("Apples\nBananas");
        confirm(window);
        QCOMPARE(project.taxonomy()->size(), 9);

        ui::openMigrationDialog(session, &window,
                                scratch.write("new.txt", "Pets > Dogs\nPets > Cats\nFood\n"));
        window.settle();
        window.screenshot("review-migration");
        confirm(window);
        QCOMPARE(labelsOf(project, 21), "Pets > Cats");
        QCOMPARE(labelsOf(project, 24), "Food");
        window.trigger("Health");
        window.screenshot("review-health");
    }
};

TAXO_TEST(ReviewWindowTest)

}  // namespace taxo::test

#include "review_test.moc"
