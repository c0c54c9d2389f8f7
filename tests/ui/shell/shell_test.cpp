#include <QtSvg/QSvgRenderer>

#include "core/store/vectors.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/support/stored_run.h"
#include "tests/window_support/file_dialog.h"
#include "ui/documents/document_table.h"
#include "ui/shell/view_export.h"
#include "ui/tree/canvas.h"

namespace taxo::test {

using namespace ui;

class ShellTest : public QObject {
    Q_OBJECT

    static Path pets(const Scratch& scratch) {
        return makeProject(scratch / "p.taxo", {"Pets > Cats", "Pets > Dogs"},
                           {{"cat food", {{"Pets > Cats"}}}, {"=1+1", {{"Pets > Dogs"}}}})
            .file();
    }

    static QByteArray exported(Window& window, const QString& view, const Path& file) {
        exportView(*window.session(), *window.find(view).findChild<Offer*>(), qs(file.string()));
        window.settle();
        return QByteArray::fromStdString(readFile(file));
    }

private slots:
    void theDemoTrainsByItself() {
        Window window;
        window.screenshot("welcome");
        window.click("Open the demo");
        QCOMPARE(window.warning(), "");
        Session& session = *window.session();
        QCOMPARE(session.state().runs.size(), 1U);
        QVERIFY(session.taxonomy().path(*session.focus().node()).starts_with("Pet Care > Cats"));
        window.closeProject();
        window.settle();
        window.click("groceries.taxo");
        QCOMPARE(window.session()->state().runs.size(), 1U);
    }

    void theFileAloneHoldsAllWorkWhileOpenAndAfterClosing() {
        const Scratch scratch;
        const Path file = pets(scratch);
        Window window(file);
        const auto runsInACopy = [&] {
            const Scratch elsewhere;
            return readRuns(Project::open(elsewhere.write("copy.taxo", readFile(file))));
        };
        window.click("Train");
        QTRY_COMPARE(runsInACopy().size(), 1U);
        window.click("Train");
        window.session()->selectText("cat");
        window.settle();
        window.closeProject();
        QVERIFY(!std::filesystem::exists(file.string() + "-wal"));
        QCOMPARE(runsInACopy().at(1).name, "fast");
    }

    void aFileThatIsNoProjectLeavesTheOpenOneAlone() {
        const Scratch scratch;
        Window window(pets(scratch));
        QVERIFY(
            !window.openProject(scratch.write("notes.taxo", "These are notes, and not a project at all.")));
        QVERIFY(window.warning().contains("not a Taxoscope project"));
        QCOMPARE(window.find<DocumentTable>().documents().size(), 2U);
    }

    void thePaletteRunsACommandByPartsOfItsName() {
        const Scratch scratch;
        Window window(pets(scratch));
        window.trigger("Command palette");
        auto& command = window.find<QLineEdit>("Command");
        QTest::keyClicks(&command, "dark appear");
        QTest::keyClick(&command, Qt::Key_Return);
        QVERIFY(window.find<Canvas>().grab().toImage().pixelColor(2, 2).lightness() < 60);
        Theme::instance().setAppearance(Appearance::System);
    }

    void noTwoActionsShareAShortcut() {
        const Scratch scratch;
        const Window window(pets(scratch));
        QMap<QKeySequence, QString> taken;
        for (const QAction* action : window.findChildren<QAction*>())
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(taken.value(keys) + " and " + action->text()));
                taken[keys] = action->text();
            }
    }

    void viewsExportAsPicturesAndTables() {
        const Scratch scratch;
        Window window(pets(scratch));
        QCOMPARE(QImage::fromData(exported(window, "Tree", scratch / "tree.png")).size(),
                 window.find<Canvas>().size() * 2);
        const QByteArray drawing = exported(window, "Tree", scratch / "tree.svg");
        QVERIFY(QSvgRenderer(drawing).isValid() && drawing.contains(">Cats</text>"));
        QVERIFY(exported(window, "Tree", scratch / "tree.pdf").startsWith("%PDF"));
        QVERIFY(exported(window, "Outline", scratch / "outline.csv").contains("Pets > Cats,1,"));
        const QByteArray list = exported(window, "Documents", scratch / "list.csv");
        QVERIFY2(list.contains("d1,cat food,") && list.contains("'=1+1"), list.constData());
    }

    void aVeryLongTextCanBeReadToItsEnd() {
        const Scratch scratch;
        const std::string text =
            fmt::format("{} <b>end", fmt::join(std::vector<std::string>(100'000, "word"), " "));
        Window window(makeProject(scratch / "p.taxo", {"Pets"}, {{text, std::nullopt}}).file());
        window.find<DocumentTable>().selectRow(0);
        window.click("Show more");
        window.click("Read the whole text");
        QVERIFY(window.find<QPlainTextEdit>().toPlainText().simplified() == qs(text));
    }

    void aPlotExportsAsSvgAndPdf() {
        const Scratch scratch;
        Window window(makeJudgedProject(scratch / "p.taxo", 1).file());
        window.trigger("Evaluate");
        window.find<QTabWidget>().setCurrentIndex(4);
        window.settle();
        const QByteArray drawing = exported(window, "Reliability", scratch / "plot.svg");
        QVERIFY(QSvgRenderer(drawing).isValid() && drawing.contains(">This run</text>") &&
                !drawing.contains("<image"));
        const QByteArray page = exported(window, "Reliability", scratch / "plot.pdf");
        QVERIFY(page.startsWith("%PDF") && page.contains("/FontDescriptor"));
    }

    void cachedVectorsAreFreedFromTheWindowAndTheCommandLine() {
        const Scratch scratch;
        Project project = Project::open(pets(scratch));
        const std::string vector(500'000, 'v');
        const auto cache = [&] { writeVectors(project, 1, std::array{CachedVector{1, vector}}); };
        cache();
        QCOMPARE(runCli({"runs", project.file(), "--json"}).json().at("vector_bytes"), vector.size());
        QCOMPARE(runCli({"runs", project.file(), "--free-vectors", "--json"}).json().at("vector_bytes"), 0);
        QVERIFY(std::filesystem::file_size(project.file()) < vector.size());
        cache();
        Window window(project.file());
        window.trigger("Free cached vectors");
        window.click("Free");
        QCOMPARE(vectorBytes(project), 0);
    }

    void aModelIsExportedLoadedAndPredictsNewTexts() {
        const Scratch scratch;
        Window window(pets(scratch));
        window.trigger("Train");
        window.trigger("Export the model");
        answerFileDialog(window, scratch / "pets.model");
        window.trigger("Load a model");
        answerFileDialog(window, scratch / "pets.model");
        QCOMPARE(window.warning(), "");
        Session& session = *window.session();
        QCOMPARE(number(session.state().run->id), 2);

        QCOMPARE(runCli({"import", session.file(), "--corpus", scratch.write("new.txt", "cat toy\n")}).status,
                 0);
        QTRY_COMPARE_WITH_TIMEOUT(window.find<DocumentTable>().documents().size(), 3U, 30'000);
        window.settle();
        QVERIFY(session.state().predictions->read(session.project(), DocumentId{3}));
    }
};

TAXO_TEST(ShellTest)

}  // namespace taxo::test

#include "shell_test.moc"
