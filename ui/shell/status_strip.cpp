#include "ui/shell/status_strip.h"

namespace taxo::ui {
namespace {

constexpr int kMessageMs = 8000;
constexpr int kProgressSteps = 1000;
const QString kDot = QStringLiteral("  ·  ");

}  // namespace

StatusStrip::StatusStrip(Session& session)
    : session_(session),
      project_(new ElidedLabel(Type::Small, Tone::Muted)),
      message_(new ElidedLabel(Type::Small)),
      job_(new ElidedLabel(Type::Small, Tone::Muted)),
      progress_(new QProgressBar),
      cancel_(makeButton(tr("Cancel"), Look::Link)) {
    setSizeGripEnabled(false);
    setFixedHeight(29);
    project_->setAccessibleName(tr("Project"));
    progress_->setAccessibleName(tr("Progress"));
    progress_->setRange(0, kProgressSteps);
    progress_->setFixedWidth(150);
    cancel_->setFont(fontOf(Type::Small));
    message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(content, {project_, message_, job_, progress_, cancel_}, 0, 16);
    row->setContentsMargins(11, 0, 8, 0);
    row->setStretchFactor(message_, 1);
    addPermanentWidget(content, 1);

    fade_.setSingleShot(true);
    connect(&fade_, &QTimer::timeout, message_, &QLabel::clear);
    connect(&session, &Session::said, this, [this](const QString& message) {
        message_->setText(message);
        message_->setToolTip(plainTip(message));
        fade_.start(kMessageMs);
    });
    connect(cancel_, &QPushButton::clicked, this, [this] {
        if (Job* job = shownJob()) job->cancel();
    });
    connect(&session.figures(), &Figures::changed, this, &StatusStrip::showProject);
    connect(&session.jobs(), &Jobs::changed, this, &StatusStrip::showJob);
    showProject();
    showJob();
}

void StatusStrip::showProject() {
    QStringList parts{qs(session_.file().filename().string())};
    const auto add = [&parts](std::int64_t count, const QString& one, const QString& many) {
        parts << (count == 1 ? one : many.arg(countText(count)));
    };
    if (const auto& census = session_.figures().census()) {
        add(session_.taxonomy().size(), tr("1 node"), tr("%1 nodes"));
        add(census->documents.all, tr("1 text"), tr("%1 texts"));
        const EditsSince& unseen = census->unseen;
        if (const auto& run = session_.state().run; run && unseen.labels + unseen.nodes > 0) {
            add(unseen.labels + unseen.nodes, tr("1 edit"), tr("%1 edits"));
            parts.back() = tr("%1 since run %2").arg(parts.back()).arg(number(run->id));
        }
        if (unseen.testLabels > 0)
            add(unseen.testLabels, tr("1 test label changed"), tr("%1 test labels changed"));
    }
    project_->setText(parts.join(kDot));
}

Job* StatusStrip::shownJob() const {
    const std::vector<Job*>& jobs = session_.jobs().all();
    return jobs.empty() ? nullptr : jobs.front();
}

void StatusStrip::showJob() {
    const Job* job = shownJob();
    for (QWidget* part : std::initializer_list<QWidget*>{job_, progress_, cancel_}) part->setVisible(job);
    if (!job) return;
    QStringList parts{job->title()};
    if (!job->stage().isEmpty() && job->stage() != job->title()) parts << job->stage();
    if (const auto seconds = job->secondsLeft()) parts << tr("%1 left").arg(durationText(*seconds));
    if (const auto others = session_.jobs().all().size() - 1) parts << tr("%1 more").arg(others);
    job_->setText(parts.join(kDot));
    progress_->setValue(qRound(job->fraction() * kProgressSteps));
}

}  // namespace taxo::ui
