#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/documents/document_table.h"
#include "ui/explore/token_view.h"
#include "ui/plots/training_curves.h"
#include "ui/session/training.h"
#include "ui/shell/train_dialog.h"
#include "ui/tree/canvas.h"

namespace taxo::test {

using namespace ui;

/// The real window with the real worker.
class EndToEndTest : public QObject {
    Q_OBJECT

    static Path writeCorpus(const Scratch& scratch) {
        std::string rows = "text,labels\n";
        for (int count = 0; count < 40; ++count)
            rows += fmt::format(
                "cat food {0},Pets > Cats\ndog leash {0},Pets > Dogs\nribeye steak {0},Meat > Beef\n", count);
        return scratch.write("queries.csv", rows);
    }

    static void chooseSmallPaperModel(Window& window) {
        window.trigger("Train with settings");
        window.click("Paper");
        window.find<QComboBox>("Fusion").setCurrentText("LA: label attention");
        for (const auto& [name, value] : {std::pair{"Epochs", 3},
                                          {"Word width", 16},
                                          {"GRU width", 8},
                                          {"Filters", 4},
                                          {"Batch size", 8}})
            window.find<QSpinBox>(name).setValue(value);
    }

    /// Every number on the canvas, and the attention behind the text, is what `explain` prints.
    static void checkAgainstExplain(Window& window) {
        Session& session = *window.session();
        const Json explained =
            runCli({"explain", session.file(), "--text", session.focus().text(), "--json"}).json();
        const auto& canvas = window.find<Canvas>();
        int shown = 0;
        for (const Json& entry : explained.at("nodes")) {
            const NodeIndex node = *session.taxonomy().findPath(entry.at("path").get<std::string>());
            if (!canvas.placeOf(node)) continue;
            ++shown;
            QCOMPARE(static_cast<float>(canvas.colouring().value(node)->position),
                     entry.at("probability").get<float>());
            QCOMPARE(*canvas.edgeValue(node), entry.at("prior").get<float>());
            if (node != session.focus().node()) continue;
            std::vector<float> shades;
            for (const auto& shade : window.find<TokenView>().shades()) shades.push_back(shade.value);
            QCOMPARE(shades.size(), 3U);
            QCOMPARE(shades, entry.at("attention").get<std::vector<float>>());
        }
        QVERIFY(shown >= 3);
        QCOMPARE(shown, std::ranges::count_if(canvas.treeLayout().boxes(), &Box::isNode));
    }

    static Job* startEndlessRun(Window& window) {
        TrainSettings settings{.preset = "paper", .epochs = 10'000};
        settings.paper = {.wordWidth = 8, .hidden = 4, .filters = 4, .nodeWidth = 4, .patience = 10'000};
        Job* job = train(*window.session(), settings);
        QSignalSpy ended(job, &Job::ended);
        const auto curves = [&] { return errorOf([&] { window.find<TrainingCurves>(); }).isEmpty(); };
        return QTest::qWaitFor([&] { return curves() || ended.count() > 0; }, 120'000) && ended.isEmpty()
                   ? job
                   : nullptr;
    }

private slots:
    void importTrainExplainCloseAndReopen() {
        const Scratch scratch;
        const Path file = Project::openOrCreate(scratch / "p.taxo").file();
        Selection selection;
        QList<int> sizes;
        {
            Window window(file);
            window.workbench()->importFiles({qs(writeCorpus(scratch).string())});
            window.settle();
            for (const char* button : {"Import", "Done"}) window.click(button);
            QCOMPARE(window.find<DocumentTable>().documents().size(), 120U);

            chooseSmallPaperModel(window);
            QTRY_VERIFY_WITH_TIMEOUT(window.find<QLabel>("Estimate").text().contains("of memory"), 60'000);
            window.screenshot("training");
            window.find<TrainDialog>().accept();
            window.settle();
            QCOMPARE(window.warning(), "");
            QVERIFY(window.find<QComboBox>("Current run").currentText().startsWith("Run 1 · paper · LA"));

            auto& table = window.find<DocumentTable>();
            QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                              table.visualRect(table.model()->index(1, 0)).center());
            window.settle();
            QCOMPARE(window.session()->focus().text(), "dog leash 0");
            checkAgainstExplain(window);
            window.screenshot("attention");

            selection = window.session()->selection();
            window.findChild<QSplitter*>("explore")->setSizes({1000, 439});
            sizes = window.findChild<QSplitter*>("explore")->sizes();
            QVERIFY(window.close());
        }
        Window window({}, Window::Settings::Kept);
        window.reopenProject();
        window.settle();
        QVERIFY(window.session()->selection() == selection);
        QCOMPARE(window.findChild<QSplitter*>("explore")->sizes(), sizes);
        QCOMPARE(window.find<DocumentTable>().currentIndex().row(), 1);
        checkAgainstExplain(window);
    }

    void cancelAndADyingWorkerCostNothingElse() {
        const Scratch scratch;
        QCOMPARE(runCli({"import", scratch / "p.taxo", "--corpus", writeCorpus(scratch)}).status, 0);
        Window window(scratch / "p.taxo");
        QVERIFY(startEndlessRun(window));
        window.screenshot("curves");
        window.click("Cancel");
        QCOMPARE(window.warning(), "");

        Job* job = startEndlessRun(window);
        QVERIFY(job);
        job->findChild<QProcess*>()->kill();
        window.settle();
        QVERIFY(window.warning().contains("The worker stopped"));
        QVERIFY(!window.session()->state().run);

        window.trigger("Train");
        window.session()->selectText("steak");
        window.settle();
        QCOMPARE(window.session()->taxonomy().paths(window.session()->focus().prediction()->labels),
                 std::vector<std::string>{"Meat > Beef"});

        QVERIFY(startEndlessRun(window));
        QList<QPointer<QProcess>> workers;
        for (QObject* owner :
             std::initializer_list<QObject*>{&window.session()->jobs(), &window.session()->inference()})
            for (QProcess* worker : owner->findChildren<QProcess*>()) workers << worker;
        QCOMPARE(workers.size(), 2);
        window.close();
        QTRY_VERIFY_WITH_TIMEOUT(!workers[0] && !workers[1], 30'000);
    }
};

TAXO_TEST(EndToEndTest)

}  // namespace taxo::test

#include "end_to_end_test.moc"
