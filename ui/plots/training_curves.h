#pragma once

#include "core/store/runs.h"
#include "ui/plots/plot.h"

namespace taxo::ui {

/// The training loss beside the validation F1, by epoch.
class TrainingCurves : public QWidget {
    Q_OBJECT
public:
    TrainingCurves();

    void setPoints(std::vector<CurvePoint> points);
    void addPoint(const CurvePoint& point);
    const std::vector<CurvePoint>& points() const { return points_; }

private:
    void redraw();

    Plot* loss_;
    Plot* f1_;
    std::vector<CurvePoint> points_;
};

}  // namespace taxo::ui
