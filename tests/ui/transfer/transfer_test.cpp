#include <QDropEvent>
#include <QMimeData>

#include "core/store/documents.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/transfer/export_dialog.h"
#include "ui/transfer/import_dialog.h"

namespace taxo::test {

class TransferTest : public QObject {
    Q_OBJECT

    static void drop(Window& window, const std::vector<Path>& files) {
        QList<QUrl> urls;
        for (const Path& file : files) urls << QUrl::fromLocalFile(ui::qs(file.string()));
        QMimeData data;
        data.setUrls(urls);
        QDragEnterEvent enter({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent release({9, 9}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &release);
        QTest::qWait(20);
        window.settle();
    }

    static void screenshot(QWidget& dialog, const QString& name) {
        const QString folder = qEnvironmentVariable("TAXOSCOPE_SCREENSHOTS");
        if (folder.isEmpty()) return;
        QTest::qWait(50);
        dialog.grab().save(folder + "/" + name + ".png");
    }

    static QString previewAt(Window& window, int row, int column) {
        return window.find<QTableWidget>("Preview").item(row, column)->text();
    }

private slots:
    void droppedFilesArePreviewedImportedAndMended() {
        const Scratch scratch;
        const Project project = Project::openOrCreate(scratch / "p.taxo");
        Window window(project.file());
        drop(window, {scratch.write("shop.csv",
                                    "product;brand;category;subcategory\nTuna;Acme;Pets;Cats\nBone;Rex;Pets;"
                                    "Dogz\nFlakes;Fin;Pets;Fish\n;;Pets;Cats\n"),
                      scratch.write("aisles.txt", "Pets > Cats\nPets > Dogs\n")});
        QCOMPARE(previewAt(window, 0, 1), "Pets › Cats");
        window.find<QComboBox>("What brand holds").setCurrentText("Text");
        window.settle();
        QCOMPARE(previewAt(window, 0, 0), "Tuna Acme");
        auto& dialog = window.find<ui::ImportDialog>();
        screenshot(dialog, "import-form");

        QTest::keyClick(&dialog, Qt::Key_Return);
        window.settle();
        QCOMPARE(countDocuments(project).labelled, 1);
        QVERIFY(window.find<QLabel>("Notes on the import").text().contains("Line 5 is set aside"));
        window.click("Use nearest");
        window.click("Add to the taxonomy");
        screenshot(dialog, "import-result");
        window.click("Apply");
        QCOMPARE(labelsOf(project, 2) + ", " + labelsOf(project, 3), "Pets > Dogs, Pets > Fish");
        QCOMPARE(countDocuments(project).all, 3);
    }

    void anUnclearEncodingIsChosenInTheDialog() {
        const Scratch scratch;
        Window window(Project::openOrCreate(scratch / "p.taxo").file());
        drop(window, {scratch.write("queries.txt", "caf\xE9 noir\n")});
        QVERIFY(window.find<QLabel>("Problem").text().contains("not UTF-8"));
        screenshot(window.find<ui::ImportDialog>(), "import-encoding");
        window.find<QComboBox>("Encoding").setCurrentIndex(1);
        window.settle();
        QCOMPARE(previewAt(window, 0, 0), "café noir");
    }

    void filesNamedForSplitsTakeTurns() {
        const Scratch scratch;
        const Project project = Project::openOrCreate(scratch / "p.taxo");
        Window window(project.file());
        drop(window, {scratch.write("q_test.csv", "text,labels\na,A\n"),
                      scratch.write("dev.csv", "text,labels\nb,B\n")});
        for (int page = 0; page < 4; ++page) {
            QTest::keyClick(&window.find<ui::ImportDialog>(), Qt::Key_Return);
            window.settle();
        }
        QCOMPARE(countDocuments(project).bySplit, (std::array<std::int64_t, 3>{0, 1, 1}));
    }

    void exportFollowsTheFilesExtension() {
        const Scratch scratch;
        Window window(makeProject(scratch / "p.taxo", {"Pets > Cats"}, {{"tuna", {{"Pets > Cats"}}}}).file());
        window.trigger("Export…");
        screenshot(window.find<ui::ExportDialog>(), "export");
        window.find<QLineEdit>("File to write").setText(ui::qs((scratch / "out.jsonl").string()));
        QTest::keyClick(&window.find<ui::ExportDialog>(), Qt::Key_Return);
        window.settle();
        QCOMPARE(readFile(scratch / "out.jsonl"),
                 R"({"id":"d1","text":"tuna","labels":["Pets > Cats"],"split":"train","weight":1})"
                 "\n");
    }
};
TAXO_TEST(TransferTest)

}  // namespace taxo::test

#include "transfer_test.moc"
