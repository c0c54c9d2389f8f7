#pragma once

#include <QWidget>

#include "ui/plots/chart.h"

class QCustomPlot;

namespace taxo::ui {

/// Draws a Chart with QCustomPlot, in the colours of the theme. It can be exported as a picture.
class Plot : public QWidget {
    Q_OBJECT
public:
    explicit Plot(const QString& title);

    void setChart(Chart chart);
    const Chart& chart() const { return chart_; }
    QPoint positionOf(const Chart::Point& point) const;
    QSize sizeHint() const override { return {280, 170}; }

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void redraw();
    int nearest(const QPoint& position) const;
    void pointAt(int stop);
    void openPointed();

    QCustomPlot* plot_;
    Chart chart_;
    std::vector<const Chart::Point*> stops_;
    int pointed_ = -1;
};

}  // namespace taxo::ui
