#include "ui/runs/runs.h"

#include "ui/runs/compare_panel.h"
#include "ui/runs/queue_panel.h"
#include "ui/runs/retrain_notice.h"
#include "ui/runs/run_actions.h"
#include "ui/runs/run_details.h"
#include "ui/runs/run_table.h"
#include "ui/runs/study_panel.h"
#include "ui/session/training.h"

namespace taxo::ui {
namespace {

class RunsPage : public QStackedWidget {
    Q_DECLARE_TR_FUNCTIONS(RunsPage)
public:
    explicit RunsPage(Session& session)
        : session_(session),
          table_(new RunTable(session)),
          details_(new RunDetails(session)),
          compare_(new ComparePanel(session)),
          study_(new StudyPanel(session)),
          tabs_(new QTabWidget) {
        tabs_->setAccessibleName(tr("Views of the runs"));
        tabs_->addTab(details_, tr("Curves"));
        tabs_->addTab(compare_, tr("Compare"));
        tabs_->addTab(study_, tr("Study"));
        auto* empty = new EmptyState(
            tr("No runs yet"), tr("Each training is a run. Its curves show here as it goes."), tr("Train"));
        addWidget(empty);
        auto* above = divide(new QSplitter, "runsColumns", {table_, new QueuePanel(session)}, {3400, 1000});
        addWidget(divide(new QSplitter(Qt::Vertical), "runsRows", {above, tabs_}, {1000, 2000}));
        connect(empty, &EmptyState::triggered, this, [this] { train(session_, lastSettings(session_)); });
        connect(table_, &RunTable::chosen, this, [this] {
            details_->setRun(table_->chosenRun());
            compare_->compare(*table_->chosenRun());
        });
        connect(study_, &StudyPanel::compareWanted, this, &RunsPage::compare);
        connect(&session, &Session::changed, this, &RunsPage::choosePage);
        connect(&session.jobs(), &Jobs::changed, this, &RunsPage::choosePage);
        connect(&session.jobs(), &Jobs::added, this, &RunsPage::follow);
    }

    void compare(qlonglong after, qlonglong before) {
        compare_->compare(RunId{after}, RunId{before});
        showTab(compare_);
    }
    void showComparison() { showTab(compare_); }
    void showStudy() { showTab(study_); }

private:
    void showTab(QWidget* tab) {
        tabs_->setCurrentWidget(tab);
        session_.showWorkspace(Workspace::Runs);
    }

    void choosePage() {
        const bool working = std::ranges::any_of(
            session_.jobs().all(), [](const Job* job) { return job->lane() == Job::Lane::Model; });
        setCurrentIndex(session_.state().runs.empty() && !working ? 0 : 1);
    }

    /// The run in training is chosen, so that its curves are in sight.
    void follow(Job* job) {
        connect(job, &Job::reported, this, [this](const Json& event) {
            if (event.at("type") != "started") return;
            session_.refresh({}, [page = QPointer(this), run = event.at("run").get<RunId>()] {
                if (page) page->table_->choose(run);
            });
        });
    }

    Session& session_;
    RunTable* table_;
    RunDetails* details_;
    ComparePanel* compare_;
    StudyPanel* study_;
    QTabWidget* tabs_;
};

}  // namespace

void addRuns(Workbench& bench) {
    Session& session = bench.session();
    followTrainingJobs(session);
    auto* page = new RunsPage(session);
    bench.addWorkspace(Workspace::Runs, page);
    QObject::connect(new RetrainNotice(session, bench.widget()), &RetrainNotice::compareWanted, page,
                     &RunsPage::compare);
    bench.addSeparator(Menu::Model);
    bench.addAction(Menu::Model, RunsPage::tr("Compare runs"), {}, [page] { page->showComparison(); });
    bench.addAction(Menu::Model, RunsPage::tr("Run the paper's study"), {}, [page, &session] {
        queueStudy(session);
        page->showStudy();
    });
    QAction* free = bench.addAction(Menu::Model, RunsPage::tr("Free old weights…"), {},
                                    [page, &session] { askToFreeWeights(session, page); });
    bench.addAction(Menu::Model, RunsPage::tr("Free cached vectors…"), {},
                    [page, &session] { askToFreeVectors(session, page); });
    free->setEnabled(false);
    QObject::connect(&session, &Session::changed, free,
                     [free, &session] { free->setEnabled(oldWeightBytes(session.state()) > 0); });
}

}  // namespace taxo::ui
