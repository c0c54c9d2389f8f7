#include <QDropEvent>
#include <QMimeData>

#include "core/store/documents.h"
#include "core/store/predictions.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/file_dialog.h"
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

    static void proceed(Window& window) {
        QTest::keyClick(&window.find<ui::ImportDialog>(), Qt::Key_Return);
        window.settle();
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

        proceed(window);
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

    void anEncodingIsAlsoAskedForPastThePreview() {
        const Scratch scratch;
        Window window(Project::openOrCreate(scratch / "p.taxo").file());
        std::string lines;
        for (int i = 0; i < 3000; ++i) lines += std::string(200, 'a') + "\n";
        drop(window, {scratch.write("queries.txt", lines + "caf\xE9 noir\n"),
                      scratch.write("tree.txt", "Th\xE9 > Vert\n")});
        window.find<QComboBox>("Encoding of the taxonomy").setCurrentIndex(1);
        window.settle();
        proceed(window);
        QVERIFY(window.find<QLabel>("Problem").text().contains("line 3001"));
        window.find<QComboBox>("Encoding").setCurrentIndex(1);
        window.settle();
        proceed(window);
        const Project project = Project::open(scratch / "p.taxo");
        QCOMPARE(readDocument(project, DocumentId{3001}).text + project.taxonomy()->name(0), "café noirThé");
    }

    void aTaxonomysSheetLanguageAndNamesAreChosen() {
        const Scratch scratch;
        const Scratch elsewhere;
        const Project project = Project::openOrCreate(scratch / "p.taxo");
        Window window(project.file());
        window.trigger("Import…");
        const auto choose = [&](const QString& field, const QString& value) {
            if (auto* box = qobject_cast<QComboBox*>(&window.find(field)); box != nullptr)
                box->setCurrentText(value);
            else
                window.find<QLineEdit>(field).setText(value);
            window.settle();
            return previewAt(window, 0, 0);
        };
        choose("Taxonomy file", (sourceFolder() / "tests/core/transfer/cells.xlsx").c_str());
        QCOMPARE(choose("Sheet of the taxonomy", "Old tree"), "Animals");
        QCOMPARE(choose("Language of the names", "de"), "Tiere");
        screenshot(window.find<ui::ImportDialog>(), "import-choices");

        QCOMPARE(choose("Taxonomy file", scratch.write("edges.txt", "0\t1\n0\t2\n").c_str()), "0");
        QCOMPARE(choose("File of names", elsewhere.write("n.txt", "0\tpets\n1\tcats\n2\tdogs\n").c_str()),
                 "pets");
        proceed(window);
        QCOMPARE(project.taxonomy()->path(2), "pets > dogs");
    }

    void everyPublishedFileOpensByDropping_data() {
        SKIP_WITHOUT_SHARED();
        QTest::addColumn<QString>("file");
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedFolder() / "files"))
            if (entry.is_regular_file() && entry.path().extension() != ".md")
                QTest::newRow(entry.path().filename().c_str()) << entry.path().c_str();
    }
    void everyPublishedFileOpensByDropping() {
        QFETCH(QString, file);
        const Scratch scratch;
        const Project project = Project::openOrCreate(scratch / "p.taxo");
        Window window(project.file());
        drop(window, {ui::pathOf(file)});
        screenshot(window.find<ui::ImportDialog>(), QTest::currentDataTag());
        proceed(window);
        QVERIFY(project.taxonomy()->size() > 20);
        QCOMPARE(countDocuments(project).labelled > 0, file.contains("/corpora/"));
    }

    void aHiagmCheckpointIsLoadedFromTheMenu() {
        const Scratch scratch;
        Window window(makeProject(scratch / "p.taxo", {}, {{"tuna"}}).file());
        window.trigger("Load a HiAGM checkpoint…");
        answerFileDialog(window, sourceFolder() / "tests/fuzz/hiagm/config.json");
        answerFileDialog(window, sourceFolder() / "tests/fuzz/seeds/checkpoint/unzipped");
        QCOMPARE(window.warning(), "");
        window.screenshot("hiagm-loaded");
        const Project project = Project::open(scratch / "p.taxo");
        const auto prediction = RunPredictions(project, *currentRun(project)).read(project, DocumentId{1});
        QCOMPARE(project.taxonomy()->paths(prediction.value().labels),
                 std::vector<std::string>{"Pets > Cats"});
    }

    void filesNamedForSplitsTakeTurns() {
        const Scratch scratch;
        const Project project = Project::openOrCreate(scratch / "p.taxo");
        Window window(project.file());
        drop(window, {scratch.write("q_test.csv", "text,labels\na,A\n"),
                      scratch.write("dev.csv", "text,labels\nb,B\n")});
        for (int page = 0; page < 4; ++page) proceed(window);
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
