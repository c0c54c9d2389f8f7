#include "ui/shell/training_section.h"

#include "ui/plots/training_curves.h"

namespace taxo::ui {
namespace {

constexpr int kCurvesHeight = 330;

}  // namespace

TrainingSection::TrainingSection(Session& session)
    : Section({}), curves_(new TrainingCurves), state_(new ElidedLabel(Type::Small, Tone::Muted)) {
    body()->addWidget(state_);
    body()->addWidget(curves_);
    static_cast<QBoxLayout*>(curves_->layout())->setDirection(QBoxLayout::TopToBottom);
    curves_->setFixedHeight(kCurvesHeight);
    hide();
    connect(&session.jobs(), &Jobs::added, this, &TrainingSection::watch);
}

void TrainingSection::watch(Job* job) {
    if (!job->request() || job->request()->at("job") != "train") return;
    connect(job, &Job::reported, this, [this, job](const Json& event) {
        if (event.at("type") == "started") {
            setTitle(job->title());
            curves_->setPoints({});
            curves_->hide();
            show();
            connect(job, &Job::ended, this, &QWidget::hide);
        }
        if (event.at("type") == "epoch") {
            curves_->addPoint({event.at("epoch"), event.at("seconds"), event.at("loss"), event.at("micro_f1"),
                               event.at("macro_f1")});
            curves_->show();
        }
        const auto left = job->secondsLeft();
        state_->setText(left ? Session::tr("%1 · %2 left").arg(job->stage(), durationText(*left))
                             : job->stage());
    });
}

}  // namespace taxo::ui
