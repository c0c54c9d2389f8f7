#include "core/evaluation/study.h"
#include "core/store/documents.h"
#include "core/store/edit.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/window_support/window.h"
#include "ui/documents/document_table.h"
#include "ui/plots/figure_table.h"
#include "ui/plots/training_curves.h"
#include "ui/session/training.h"

namespace taxo::test {

using namespace ui;

/// The Runs workspace, with the real worker.
class RunsTest : public QObject {
    Q_OBJECT

    /// In training, tuna is dog food. The test split knows better.
    static Path mislabelled(const Scratch& scratch) {
        std::vector<Sample> samples;
        for (int copy = 0; copy < 40; ++copy) {
            const Split split = copy < 28 ? Split::Train : copy < 34 ? Split::Val : Split::Test;
            const auto add = [&](const char* word, const char* path) {
                samples.push_back({fmt::format("{} {}", word, copy), {{path}}, split});
            };
            add("tuna", split == Split::Test ? "Pets > Cats" : "Pets > Dogs");
            add("litter", "Pets > Cats");
            add("leash", "Pets > Dogs");
            add("steak", "Meat");
        }
        return makeProject(scratch / "p.taxo", {"Pets > Cats", "Pets > Dogs", "Meat"}, samples).file();
    }

    static void trainAndWait(Window& window) {
        train(*window.session(), {});
        window.settle();
    }

    static void choose(Window& window, int row) {
        auto& table = window.find<FigureTable>("Runs");
        table.setCurrentIndex(table.model()->index(row, 0));
        window.settle();
    }

    static void agree(Window& window) {
        for (QAbstractButton* button : window.find<QMessageBox>().buttons())
            if (!button->text().contains("Cancel")) button->click();
        window.settle();
    }

private slots:
    void retrainingShowsWhatItFixed() {
        const Scratch scratch;
        Window window(mislabelled(scratch));
        trainAndWait(window);
        window.session()->edit([](Project& project) {
            Edit edit(project, "Tuna is for cats");
            for (int document = 1; document <= 160; document += 4)
                edit.annotate(DocumentId{document}, {.labels = {{nodeAt(project, "Pets > Cats")}}});
            edit.commit();
        });
        trainAndWait(window);
        window.click("6 fixed");
        const std::vector<DocumentId> fixed = window.find<DocumentTable>().documents();
        QCOMPARE(fixed.size(), 6);
        for (const DocumentId id : fixed)
            QVERIFY(readDocument(window.session()->project(), id).text.starts_with("tuna"));

        window.click("Compare");
        const QAbstractItemModel& changes = *window.find<FigureTable>("Change in the metrics").model();
        QCOMPARE(changes.index(2, 3).data().toString(), "+25.0");
        QCOMPARE(changes.index(2, 5).data().toString(), "yes");
        QCOMPARE(window.find<FigureTable>("Runs").model()->index(0, 3).data().toString(), "100.0");
        window.click("0 broken");
        QVERIFY(window.find<DocumentTable>().documents().empty());
    }

    void runsAreStoppedResumedChosenFreedAndDeleted() {
        const Scratch scratch;
        Window window(mislabelled(scratch));
        const ProjectState& state = window.session()->state();
        window.click("Runs");
        window.click("Train");
        QVERIFY(!window.find<TrainingCurves>().points().empty());

        // A run that is cancelled at its start leaves just this.
        window.session()->edit([](Project& project) {
            beginRun(project, {.name = "stopped", .settings = toLine(TrainSettings{})}, *project.taxonomy());
        });
        window.settle();
        choose(window, 0);
        QCOMPARE(window.find<FigureTable>("Runs").model()->index(0, 2).data().toString(), "Stopped");
        window.click("Resume");
        QCOMPARE(state.run->id, RunId{2});

        choose(window, 1);
        window.click("Make current");
        QCOMPARE(state.run->id, RunId{1});
        window.click("Free old weights");
        QVERIFY(state.runs[1].modelBytes > 0);
        agree(window);
        QVERIFY(state.runs[0].modelBytes > 0 && state.runs[1].modelBytes == 0);
        choose(window, 0);
        window.click("Delete");
        agree(window);
        QCOMPARE(state.runs.size(), 1);
        QCOMPARE(window.warning(), QString());
    }

    void theStudyPlotsEachVariantAndLeavesTheCurrentRun() {
        const Scratch scratch;
        Window window(mislabelled(scratch));
        trainAndWait(window);
        window.trigger("Run the paper's study");
        QCOMPARE(window.warning(), QString());
        QCOMPARE(window.find<Plot>("F1 by model").chart().series.at(0).points.size(),
                 studyVariants({}).size());
        QCOMPARE(window.find<Plot>("F1 by taxonomy depth").chart().series.at(0).points.size(), 2);
        QCOMPARE(window.session()->state().run->id, RunId{1});
    }

    void aWaitingQueueIsCancelledAtOnce() {
        const Scratch scratch;
        Window window(mislabelled(scratch));
        window.click("Runs");
        for (int job = 0; job < 3; ++job) train(*window.session(), {});
        window.click("Cancel all");
        QVERIFY(window.session()->state().runs.empty());
    }
};

TAXO_TEST(RunsTest)

}  // namespace taxo::test

#include "runs_test.moc"
