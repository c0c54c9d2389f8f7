#include "ui/runs/queue_panel.h"

namespace taxo::ui {
namespace {

constexpr int kProgressSteps = 1000;

QString stateOf(const Job& job) {
    if (!job.started()) return QueuePanel::tr("Waiting");
    const auto left = job.secondsLeft();
    return left ? QueuePanel::tr("%1 · %2 left").arg(job.stage(), durationText(*left)) : job.stage();
}

}  // namespace

QueuePanel::QueuePanel(Session& session)
    : session_(session),
      rows_(makeColumn(nullptr, {}, 0, 8)),
      idle_(makeParagraph(tr("Nothing is training. Runs that you start while another trains wait here."),
                          Type::Body, Tone::Muted)),
      cancelAll_(makeButton(tr("Cancel all"), Look::Link)) {
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, {idle_, nullptr}, 14);
    column->insertLayout(
        0, makeRow(nullptr, {makeLabel(tr("Queue"), Type::Caption, Tone::Muted), nullptr, cancelAll_}));
    column->insertLayout(1, rows_);
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    makeColumn(this, {area});
    connect(cancelAll_, &QPushButton::clicked, this, &QueuePanel::cancelAll);
    connect(&session.jobs(), &Jobs::added, this, &QueuePanel::add);
    connect(&session.jobs(), &Jobs::changed, this, &QueuePanel::showCount);
    showCount();
}

void QueuePanel::add(Job* job) {
    if (job->lane() != Job::Lane::Model) return;
    auto* title = new ElidedLabel;
    auto* state = new ElidedLabel(Type::Small, Tone::Muted);
    auto* bar = new QProgressBar;
    QPushButton* cancel = makeButton(tr("Cancel"), Look::Link);
    title->setText(job->title());
    bar->setRange(0, kProgressSteps);
    bar->setAccessibleName(job->title());
    cancel->setAccessibleName(tr("Cancel %1").arg(job->title()));
    auto* row = new QWidget;
    makeColumn(row, {bar, state}, 0, 2)->insertLayout(0, makeRow(nullptr, {title, nullptr, cancel}));
    rows_->addWidget(row);
    const auto show = [job = QPointer(job), state, bar] {
        if (!job) return;
        state->setText(stateOf(*job));
        bar->setVisible(job->started());
        bar->setValue(qRound(kProgressSteps * job->fraction()));
    };
    connect(&session_.jobs(), &Jobs::changed, row, show);
    connect(cancel, &QPushButton::clicked, job, &Job::cancel);
    connect(job, &Job::ended, row, &QObject::deleteLater);
    show();
}

void QueuePanel::cancelAll() {
    // From the last, so that none starts in between.
    const std::vector<Job*> jobs = session_.jobs().all();
    for (Job* job : jobs | std::views::reverse)
        if (job->lane() == Job::Lane::Model) job->cancel();
}

void QueuePanel::showCount() {
    const auto count = std::ranges::count_if(session_.jobs().all(),
                                             [](const Job* job) { return job->lane() == Job::Lane::Model; });
    idle_->setVisible(count == 0);
    cancelAll_->setVisible(count > 1);
}

}  // namespace taxo::ui
