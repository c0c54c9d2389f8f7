#include "ui/runs/retrain_notice.h"

#include "core/listing/figure_filters.h"

namespace taxo::ui {
namespace {

constexpr int kShownMs = 30'000;
constexpr int kMargin = 14;

}  // namespace

RetrainNotice::RetrainNotice(Session& session, QWidget* parent)
    : QWidget(parent),
      session_(session),
      reader_(session),
      verdict_(makeLabel()),
      fixed_(makeButton({}, Look::Chip)),
      broken_(makeButton({}, Look::Chip)) {
    QPushButton* compare = makeButton(tr("Compare"), Look::Link);
    QPushButton* close = makeButton("×", Look::Link);
    close->setAccessibleName(tr("Close"));
    setAccessibleName(tr("What retraining changed"));
    setSurface(this, Surface::Card);
    makeRow(this, {verdict_, fixed_, broken_, compare, close}, 10);
    hide();
    fade_.setSingleShot(true);
    parent->installEventFilter(this);
    for (QPushButton* count : {fixed_, broken_})
        connect(count, &QPushButton::clicked, this,
                [this, count] { session_.showDocuments(filterOf(comparison_, count == fixed_)); });
    connect(compare, &QPushButton::clicked, this, [this] {
        hide();
        emit compareWanted(number(comparison_.scope.run), number(comparison_.before));
    });
    connect(close, &QPushButton::clicked, this, &QWidget::hide);
    connect(&fade_, &QTimer::timeout, this, &QWidget::hide);
    connect(&session.jobs(), &Jobs::added, this, &RetrainNotice::follow);
}

void RetrainNotice::follow(Job* job) {
    if (!job->request() || job->request()->at("job") != "train") return;
    // The run that is current while this one trains, which may itself have been waiting in the queue.
    const auto before = std::make_shared<std::optional<Run>>();
    connect(job, &Job::reported, this, [this, before](const Json& event) {
        if (event.at("type") == "started") *before = session_.state().run;
    });
    connect(job, &Job::succeeded, this, [this, before](const Json& result) {
        const ProjectState& state = session_.state();
        if (!*before || !state.run || state.run->id != result.at("run").get<RunId>()) return;
        if (std::ranges::find(state.runs, (*before)->id, &Run::id) == state.runs.end()) return;
        reader_.read(
            [before = (*before)->id, after = state.run->id](const Project& project,
                                                            const Progress& progress) {
                return compareRuns(project, before, {after}, Weighting::Texts, progress);
            },
            [this](Comparison comparison) { announce(std::move(comparison)); });
    });
}

void RetrainNotice::announce(Comparison comparison) {
    comparison_ = std::move(comparison);
    if (comparison_.texts == 0 || session_.selection().workspace == Workspace::Runs) return;
    verdict_->setText(qs(comparison_.verdict()));
    fixed_->setText(tr("%1 fixed").arg(countText(comparison_.fixed.texts)));
    broken_->setText(tr("%1 broken").arg(countText(comparison_.broken.texts)));
    show();
    raise();
    place();
    fade_.start(kShownMs);
}

void RetrainNotice::place() {
    adjustSize();
    move((parentWidget()->width() - width()) / 2, parentWidget()->height() - height() - kMargin);
}

bool RetrainNotice::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize && isVisible()) place();
    return false;
}

}  // namespace taxo::ui
