#include "ui/runs/run_table.h"

#include "core/evaluation/bootstrap.h"
#include "ui/runs/run_actions.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

std::optional<Metrics> testMetrics(const Project& project, RunId run, const Progress& progress) {
    const HeldOut cases = HeldOut::read(project, {run}, progress);
    MetricsCounter counter(cases.taxonomy());
    for (const Case& text : cases) counter.add(text.labelled, text.predicted);
    return cases.empty() ? std::nullopt : std::optional(counter.metrics());
}

double secondsOf(const Run& run) {
    return Json::parse(run.summary).value("seconds", 0.0);
}

}  // namespace

RunTable::RunTable(Session& session)
    : session_(session),
      reader_(session),
      table_(new FigureTable(tr("Runs"), 1)),
      use_(makeButton(tr("Make current"))),
      resume_(makeButton(tr("Resume"))),
      rename_(makeButton(tr("Rename…"))),
      delete_(makeButton(tr("Delete…"))),
      free_(makeButton({})) {
    QHBoxLayout* actions = makeRow(nullptr, {use_, resume_, rename_, delete_, nullptr, free_}, 10);
    makeColumn(this, {table_}, 0, 0)->insertLayout(0, actions);
    connect(use_, &QPushButton::clicked, this,
            [this] { session_.edit([run = *chosen_](Project& project) { setCurrentRun(project, run); }); });
    connect(resume_, &QPushButton::clicked, this, [this] { resumeRun(session_, *chosen_); });
    connect(rename_, &QPushButton::clicked, this, &RunTable::askForName);
    connect(delete_, &QPushButton::clicked, this, &RunTable::askToDelete);
    connect(free_, &QPushButton::clicked, this, [this] { askToFreeWeights(session_, this); });
    connect(table_, &FigureTable::chosen, this, [this](int row) { choose(runs_[row].id); });
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes.testFlag(Changed::Labels)) metrics_.clear();
        if (changes.testFlag(Changed::Predictions) && session_.state().run)
            metrics_.erase(session_.state().run->id);
        reader_.cancel();
        invalidate();
    });
    connect(&session.jobs(), &Jobs::changed, this, [this] {
        showActions();
        table_->viewport()->update();
    });
}

void RunTable::refresh() {
    table_->clearRows();
    runs_ = session_.state().runs;
    std::ranges::sort(runs_, std::greater{}, &Run::id);
    showRuns();
    if (!findChosen() && !runs_.empty()) choose(session_.state().run.value_or(runs_.front()).id);
    judgeNextRun();
}

void RunTable::choose(RunId run) {
    chosen_ = run;
    if (const Run* found = findChosen()) table_->chooseRow(found - runs_.data());
    showActions();
    emit chosen();
}

const Run* RunTable::findChosen() const {
    const auto found = std::ranges::find(runs_, chosen_.value_or(RunId{}), &Run::id);
    return found == runs_.end() ? nullptr : &*found;
}

void RunTable::judgeNextRun() {
    const auto next = std::ranges::find_if(
        runs_, [&](const Run& run) { return run.state == RunState::Complete && !metrics_.contains(run.id); });
    if (next == runs_.end()) return;
    reader_.read([run = next->id](const Project& project,
                                  const Progress& progress) { return testMetrics(project, run, progress); },
                 [this, run = next->id](const std::optional<Metrics>& metrics) {
                     metrics_[run] = metrics;
                     showRuns();
                     judgeNextRun();
                 });
}

QString RunTable::stateOf(const Run& run) const {
    if (run.state != RunState::Complete) return jobOfRun(session_, run.id) ? tr("Training…") : tr("Stopped");
    if (session_.state().run && session_.state().run->id == run.id) return tr("✓ Current");
    return run.modelBytes == 0 ? tr("Freed") : QString();
}

void RunTable::showRuns() {
    const auto metric = [this](const QString& title, double Metrics::* member) {
        return FigureTable::percents(title, [this, member](int row) {
            const auto found = metrics_.find(runs_[row].id);
            return found != metrics_.end() && found->second ? (*found->second).*member / 100 : std::nan("");
        });
    };
    const auto seconds = [this](int row) { return secondsOf(runs_[row]); };
    const auto bytes = [this](int row) { return runs_[row].modelBytes + runs_[row].checkpointBytes; };
    const auto start = [this](int row) {
        return QDateTime::fromString(qs(runs_[row].time), Qt::ISODate).toLocalTime();
    };
    table_->setRows(
        std::ssize(runs_),
        {FigureTable::counts(tr("Run"), [this](int row) { return number(runs_[row].id); }),
         {tr("Name"), [this](int row) { return oneLine(runs_[row].name); }},
         {.title = tr("State"), .text = [this](int row) { return stateOf(runs_[row]); }, .width = 96},
         metric(tr("Test Micro-F1"), &Metrics::microF1),
         metric(tr("Macro-F1"), &Metrics::macroF1),
         {tr("Took"),
          [seconds](int row) { return seconds(row) > 0 ? durationText(seconds(row)) : QString(); },
          seconds,
          {},
          false,
          80},
         {tr("Size"),
          [bytes](int row) { return bytes(row) > 0 ? bytesText(bytes(row)) : QString(); },
          bytes,
          {},
          false,
          96},
         {tr("Started"),
          [start](int row) { return QLocale().toString(start(row), "d MMM, HH:mm"); },
          [start](int row) { return start(row).toSecsSinceEpoch(); },
          {},
          false,
          132}},
        [this](int row) { return runs_[row].modelBytes == 0; });
    if (const Run* run = findChosen()) table_->chooseRow(run - runs_.data());
    showActions();
}

void RunTable::showActions() {
    const Run* run = findChosen();
    const bool idle = run && !jobOfRun(session_, run->id);
    const bool complete = run && run->state == RunState::Complete;
    const std::optional<Run>& current = session_.state().run;
    use_->setEnabled(complete && run->modelBytes > 0 && (!current || current->id != run->id));
    resume_->setEnabled(idle && !complete);
    rename_->setEnabled(run != nullptr);
    delete_->setEnabled(idle);
    const std::int64_t old = oldWeightBytes(session_.state());
    free_->setText(old > 0 ? tr("Free old weights (%1)…").arg(bytesText(old)) : tr("Free old weights…"));
    free_->setEnabled(old > 0);
}

void RunTable::askForName() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Rename"));
    dialog->setLabelText(tr("Name of run %1").arg(number(*chosen_)));
    dialog->setTextValue(qs(findChosen()->name));
    connect(dialog, &QInputDialog::textValueSelected, this, [this, run = *chosen_](const QString& typed) {
        if (const std::string name = typed.trimmed().toStdString(); !name.empty())
            session_.edit([run, name](Project& project) { renameRun(project, run, name); });
    });
    dialog->open();
}

void RunTable::askToDelete() {
    confirm(this, tr("Delete run %1?").arg(number(*chosen_)),
            tr("Its model, curves and predictions go for good."), tr("Delete"),
            [this, run = *chosen_] { session_.edit([run](Project& project) { deleteRun(project, run); }); });
}

}  // namespace taxo::ui
