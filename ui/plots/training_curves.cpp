#include "ui/plots/training_curves.h"

#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {

TrainingCurves::TrainingCurves() : loss_(new Plot(tr("Training loss"))), f1_(new Plot(tr("Validation F1"))) {
    makeRow(this, {loss_, f1_}, 0, 16);
    redraw();
}

void TrainingCurves::setPoints(std::vector<CurvePoint> points) {
    points_ = std::move(points);
    redraw();
}

void TrainingCurves::addPoint(const CurvePoint& point) {
    points_.push_back(point);
    redraw();
}

void TrainingCurves::redraw() {
    const auto series = [this](const QString& name, int colour, double CurvePoint::* value) {
        Chart::Series made{name, Chart::Style::LineAndDots, colour};
        for (const CurvePoint& point : points_)
            if (std::isfinite(point.*value))
                made.points.push_back({static_cast<double>(point.epoch), point.*value,
                                       tr("Epoch %1, after %2\n%3: %4")
                                           .arg(QString::number(point.epoch), durationText(point.seconds),
                                                name, QString::number(point.*value, 'g', 4))});
        return made;
    };
    const int last = points_.empty() ? 0 : points_.back().epoch;
    const Chart::Axis epochs{
        tr("Epoch"), Chart::Interval(points_.empty() ? 1 : points_.front().epoch, std::max(last, 3)), true};
    const auto untilKnown = points_.empty() ? std::optional(Chart::Interval(0, 100)) : std::nullopt;
    loss_->setChart({epochs, {}, {series(tr("Training loss"), 0, &CurvePoint::loss)}});
    f1_->setChart(
        {epochs,
         {tr("Validation"), untilKnown},
         {series(tr("Micro-F1"), 0, &CurvePoint::microF1), series(tr("Macro-F1"), 1, &CurvePoint::macroF1)}});
}

}  // namespace taxo::ui
