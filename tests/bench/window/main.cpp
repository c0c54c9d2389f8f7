// bench-window P.taxo [--cpu] works through a project of generated.py, and changes it.
#include <sys/resource.h>
#include <iostream>

#include "core/editing/tree.h"
#include "core/review/queues.h"
#include "core/store/documents.h"
#include "core/transfer/import.h"
#include "tests/bench/window/driver.h"
#include "ui/documents/document_table.h"
#include "ui/models/document_model.h"
#include "ui/plots/figure_table.h"
#include "ui/session/training.h"
#include "ui/tree/canvas.h"

namespace taxo::bench {
namespace {

using namespace ui;

constexpr int kImportedTexts = 5000;
constexpr int kTrainingMs = 8000;

class Bench : public Driver {
public:
    using Driver::Driver;

    void timeOpening(const Path& file) {
        const double start = now();
        act([&] { window.openProject(file); });
        print("Opening, to the first paint", now() - start);
        longestTurn = 0;
        runUntil([this] { return table().rows().index(0, 0).data().isValid(); });
        print("Opening, to the tree and the first rows", now() - start);
        settle();
        print("Longest stall: the rest of opening", longestTurn);
    }

    void timeCanvas() {
        auto& canvas = window.find<Canvas>();
        timeStall("unfolding the whole tree", {[&] { canvas.unfoldAll(true); }});
        timeStages([&](int turn) { canvas.pan({0, turn % 8 < 4 ? -40.0 : 40.0}); }, {{"A frame of panning"}});
        timeStages([&](int turn) { canvas.zoomBy(turn % 8 < 4 ? 0.8 : 1.25); }, {{"A frame of zooming"}});
        canvas.unfoldAll(false);
    }

    void timeLabelling() {
        const auto idle = [this] { return !session().busy(); };
        DocumentTable& list = table();
        timeStages([&](int turn) { list.selectRow(turn); },
                   {{"Selecting a document"}, {"… to its explanation and similar texts", idle}});

        window.trigger("Other label");
        auto& box = window.find<QLineEdit>("Find a path");
        const QString name = qs(session().taxonomy().name(session().taxonomy().size() / 2)).toLower();
        timeStages([&](int turn) { QTest::keyClicks(&box, name.mid(turn % 7, 1)); },
                   {{"A keystroke in the picker"}}, [&](int turn) { box.setText(name.left(turn % 7)); });
        box.window()->close();

        QAction& accept = action("Accept the suggestion");
        int row = 0;
        const auto findSuggestion = [&](int) {
            for (settle(); !accept.isEnabled(); settle()) list.selectRow(++row);
        };
        const auto stored = [this] { return session().focus().document()->annotation.reviewed; };
        timeStages([&](int) { accept.trigger(); },
                   {{"Accepting a label, until it is on disk and shown", stored},
                    {"… to the new counts and metrics", idle}},
                   findSuggestion);
    }

    void timeLists() {
        const auto typing = [this](const char* box, const char* keys) {
            return [=, this] { QTest::keyClicks(&window.find<QLineEdit>(box), keys); };
        };
        const auto sorting = [this](int column) {
            return [=, this] { emit table().horizontalHeader() -> sectionClicked(column); };
        };
        const Action clear = [this] { session().select({}); };
        timeStall("search",
                  {typing("Search texts", "b"), typing("Search texts", "a"), clear,
                   typing("Find a node", "b"), [this] { window.find<QLineEdit>("Find a node").clear(); }});
        timeStall("filter",
                  {[this] { session().showDocuments({.outcome = DocumentFilter::Outcome::Wrong}); }, clear});
        timeStall("sort", {sorting(DocumentModel::kText), sorting(DocumentModel::kConfidence),
                           sorting(DocumentModel::kWeight)});
        timeStall("selecting all rows",
                  {[this] { table().selectAll(); }, [this] { table().selectRow(0); }, clear});
    }

    void timeExtremes() {
        const Taxonomy& tree = session().taxonomy();
        const NodeIndex widest = std::ranges::max(std::views::iota(0, tree.size()), {},
                                                  [&](NodeIndex node) { return tree.children(node).size(); });
        const auto longText = findDocument(session().project(), "long");
        timeStall("the widest node",
                  inEachWorkspace("wide", {.node = tree.id(tree.children(widest).back())}));
        const NodeId deepest = readDocument(session().project(), longText.value()).annotation.labels->front();
        timeStall("the longest text, 30 levels down",
                  inEachWorkspace("long", {.document = longText, .node = deepest}));
    }

    void timeMetrics() {
        std::vector<Action> actions{[this] { session().select({.workspace = Workspace::Evaluate}); }};
        for (const int tab : {1, 3, 4, 2})
            actions.emplace_back([=, this] { window.find<QTabWidget>().setCurrentIndex(tab); });
        for (const int column : {3, 0})
            actions.emplace_back(
                [=, this] { window.find<FigureTable>().sortByColumn(column, Qt::AscendingOrder); });
        actions.emplace_back([this] { session().figures().setScope(PredictionSource::Model, Split::Val); });
        actions.emplace_back([this] { session().undo(); });
        timeStall("Evaluate, with recomputed metrics", actions);
    }

    void timeQueues() {
        const auto opening = [this](QueueKind kind) {
            return [=, this] {
                auto& queues = window.find<QTreeWidget>("Queues");
                queues.setCurrentItem(queues.topLevelItem(static_cast<int>(kind)));
            };
        };
        timeStall("Review's queues",
                  {[this] { goTo({.workspace = Workspace::Review}); }, opening(QueueKind::Conflicts),
                   opening(QueueKind::Leaks), opening(QueueKind::Unlabelled)});
        QAction& accept = action("Accept the suggestion");
        StepId before{};
        timeStages([&](int) { accept.trigger(); },
                   {{"Accepting a label in the queue of unlabelled texts",
                     [&] { return session().state().position != before; }}},
                   [&](int) { before = session().state().position; });
        session().select({});
    }

    void timeJobs(const Path& folder) {
        const auto rename = [node = session().taxonomy().id(0)](Project& project) {
            changeNode(project, node, "Renamed", {});
        };
        timeStall("renaming a node", {[&] { session().edit(rename); }});
        const Path file = folder / "more.txt";
        writeFile(file, [](std::ostream& out) {
            for (int line = 0; line < kImportedTexts; ++line) out << "another text " << line << '\n';
        });
        const auto import = [file](Project& project, const Progress& progress) {
            importFiles(project, {.corpus = file}, progress);
        };
        timeStall("import, and predicting the new texts", {[&] { session().jobs().run("Import", import); }});
        timeStall("training", {[this] {
                      Job* job = train(session(), {});
                      QTimer::singleShot(kTrainingMs, job, &Job::cancel);
                  }});
    }

private:
    DocumentTable& table() const { return window.find<DocumentTable>(); }

    QAction& action(const QString& text) const {
        const auto actions = window.findChildren<QAction*>();
        return **std::ranges::find(actions, text, &QAction::text);
    }

    /// Review starts to look for suspects, which bulk.py times.
    void goTo(const Selection& selection) {
        session().select(selection);
        for (Job* job : std::vector(session().jobs().all())) job->cancel();
    }

    std::vector<Action> inEachWorkspace(const QString& name, Selection selection) {
        std::vector<Action> actions;
        for (const Workspace workspace :
             {Workspace::Explore, Workspace::Evaluate, Workspace::Review, Workspace::Runs}) {
            selection.workspace = workspace;
            actions.emplace_back([=, this] { goTo(selection); });
            actions.emplace_back(
                [=, this] { window.screenshot(name + QString::number(number(workspace) + 1)); });
        }
        return actions;
    }
};

void measure(const Path& project, const Path& folder, bool cpuTime) {
    Bench bench(cpuTime);
    bench.timeOpening(project);
    bench.timeCanvas();
    bench.timeLabelling();
    bench.timeLists();
    bench.timeExtremes();
    bench.timeMetrics();
    bench.timeQueues();
    bench.timeJobs(folder);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    Driver::print("Peak memory, in MiB", static_cast<double>(usage.ru_maxrss) / 1024);
}

}  // namespace
}  // namespace taxo::bench

int main(int argc, char** argv) {
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"}) qputenv(name, home.path().toUtf8());
    qputenv("QT_LOGGING_RULES", "default.warning=false");
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    const auto failure = taxo::ui::failureOf([&] {
        taxo::bench::measure(taxo::ui::pathOf(arguments.value(1)), taxo::ui::pathOf(home.path()),
                             arguments.contains("--cpu"));
    });
    if (failure) std::cerr << *failure << '\n';
    return failure ? 1 : 0;
}
