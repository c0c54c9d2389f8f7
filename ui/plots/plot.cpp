#include "ui/plots/plot.h"

#include <qcustomplot.h>

#include "ui/theme/offer.h"
#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr int kReach = 24;

void styleAxis(QCPAxis& axis, const Chart::Axis& wanted) {
    axis.setLabel(wanted.title);
    axis.setLabelFont(fontOf(Type::Small));
    axis.setLabelColor(colours().muted);
    axis.setLabelPadding(3);
    axis.setPadding(2);
    axis.setTickLabelFont(fontOf(Type::Small));
    axis.setTickLabelColor(wanted.names.empty() ? colours().muted : colours().text);
    axis.setBasePen(QPen(colours().border));
    axis.setTickPen(Qt::NoPen);
    axis.setSubTicks(false);
    axis.grid()->setPen(QPen(colours().line));
    axis.grid()->setZeroLinePen(Qt::NoPen);
    axis.setRangeReversed(!wanted.names.empty() && axis.orientation() == Qt::Vertical);
}

void scaleAxis(QCPAxis& axis, const Chart::Axis& wanted) {
    if (!wanted.names.empty()) {
        const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
        for (int place = 0; place < wanted.names.size(); ++place) ticker->addTick(place, wanted.names[place]);
        axis.setTicker(ticker);
        axis.setRange(-0.6, static_cast<double>(wanted.names.size()) - 0.4);
        return;
    }
    axis.setRange(0, 1);
    wanted.range ? axis.setRange(wanted.range->first, wanted.range->second) : axis.rescale();
    axis.scaleRange(wanted.range ? 1.06 : 1.14);
    if (wanted.whole) {
        const auto ticker = QSharedPointer<QCPAxisTickerFixed>::create();
        ticker->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        axis.setTicker(ticker);
    } else {
        axis.setTicker(QSharedPointer<QCPAxisTicker>::create());
    }
    axis.ticker()->setTickCount(4);
}

void addSpreads(QCustomPlot& plot, QCPCurve* curve, const Chart::Series& series) {
    auto* bars = new QCPErrorBars(plot.xAxis, plot.yAxis);
    bars->removeFromLegend();
    bars->setDataPlottable(curve);
    bars->setErrorType(QCPErrorBars::etKeyError);
    bars->setPen(QPen(seriesColour(series.colour), 1.2));
    bars->setWhiskerWidth(6);
    bars->setSymbolGap(8);
    for (const Chart::Point& point : series.points) {
        const auto [low, high] = point.spread.value_or(Chart::Interval{point.x, point.x});
        bars->addData(point.x - low, high - point.x);
    }
}

void addSeries(QCustomPlot& plot, const Chart::Series& series) {
    using Style = Chart::Style;
    using Shape = QCPScatterStyle;
    constexpr std::array kDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    constexpr std::array kShapes{Shape::ssCircle, Shape::ssSquare, Shape::ssTriangle, Shape::ssDiamond,
                                 Shape::ssTriangleInverted};
    const QColor colour = seriesColour(series.colour);
    auto* curve = new QCPCurve(plot.xAxis, plot.yAxis);
    for (const Chart::Point& point : series.points) curve->addData(point.x, point.y);
    curve->setName(series.name);
    curve->setPen(series.style == Style::Guide ? QPen(colours().faint, 1, Qt::DashLine)
                                               : QPen(colour, 1.8, kDashes[series.colour % kDashes.size()]));
    if (series.style == Style::Dots || series.style == Style::Marker) curve->setLineStyle(QCPCurve::lsNone);
    const auto shape = kShapes[series.colour % kShapes.size()];
    if (series.style == Style::Marker)
        curve->setScatterStyle(Shape(shape, QPen(colour, 2), colours().panel, 10));
    else if (series.style == Style::Dots || series.style == Style::LineAndDots || series.points.size() == 1)
        curve->setScatterStyle(Shape(shape, QPen(colour), colour, 6));
    if (!series.name.isEmpty()) curve->addToLegend();
    if (!series.points.empty() && series.points.front().spread) addSpreads(plot, curve, series);
}

/// Above the axes, where it hides no point.
void placeLegend(QCustomPlot& plot) {
    plot.axisRect()->insetLayout()->take(plot.legend);
    plot.plotLayout()->insertRow(0);
    auto* row = new QCPLayoutGrid;
    plot.plotLayout()->addElement(0, 0, row);
    plot.plotLayout()->setRowStretchFactor(0, 0.001);
    plot.plotLayout()->setRowSpacing(0);
    row->addElement(0, 0, new QCPLayoutElement(&plot));
    row->addElement(0, 1, plot.legend);
    row->setColumnStretchFactor(1, 0.001);
    plot.legend->setFillOrder(QCPLayoutGrid::foColumnsFirst);
    plot.legend->setWrap(3);
    plot.legend->setBorderPen(Qt::NoPen);
    plot.legend->setBrush(Qt::NoBrush);
    plot.legend->setIconSize(22, 12);
    plot.legend->setRowSpacing(0);
    plot.legend->setColumnSpacing(10);
    plot.legend->setMargins({0, 0, 6, 0});
}

}  // namespace

Plot::Plot(const QString& title) : plot_(new QCustomPlot) {
    setAccessibleName(title);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    makeColumn(this, {plot_});
    plot_->setMinimumSize(120, 110);
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setAutoAddPlottableToLegend(false);
    plot_->setPlottingHint(QCP::phCacheLabels, false);
    plot_->axisRect()->setMinimumMargins({4, 10, 8, 4});
    placeLegend(*plot_);
    connect(&Theme::instance(), &Theme::changed, this, &Plot::redraw);
    Offer::picture(this, title, [this](QPainter& painter) {
        QPicture picture;
        QCPPainter recorder(&picture);
        recorder.setMode(QCPPainter::pmVectorized);
        plot_->toPainter(&recorder, width(), height());
        recorder.end();
        // A picture scales by the resolutions of the two devices, while the caller counts in pixels.
        painter.save();
        painter.scale(static_cast<double>(picture.logicalDpiX()) / painter.device()->logicalDpiX(),
                      static_cast<double>(picture.logicalDpiY()) / painter.device()->logicalDpiY());
        painter.drawPicture(0, 0, picture);
        painter.restore();
    });
    redraw();
}

void Plot::setChart(Chart chart) {
    chart_ = std::move(chart);
    pointed_ = -1;
    stops_.clear();
    for (const Chart::Series& series : chart_.series)
        for (const Chart::Point& point : series.points)
            if (!point.tip.isEmpty()) stops_.push_back(&point);
    redraw();
}

void Plot::redraw() {
    plot_->clearPlottables();
    plot_->setBackground(colours().panel);
    plot_->legend->setFont(fontOf(Type::Small));
    plot_->legend->setTextColor(colours().text);
    for (const Chart::Series& series : chart_.series) addSeries(*plot_, series);
    plot_->legend->setVisible(plot_->legend->itemCount() > 0);
    if (pointed_ >= 0) {
        auto* ring = new QCPCurve(plot_->xAxis, plot_->yAxis);
        ring->addData(stops_[pointed_]->x, stops_[pointed_]->y);
        ring->setScatterStyle({QCPScatterStyle::ssCircle, colours().text, 13});
    }
    styleAxis(*plot_->xAxis, chart_.x);
    styleAxis(*plot_->yAxis, chart_.y);
    scaleAxis(*plot_->xAxis, chart_.x);
    scaleAxis(*plot_->yAxis, chart_.y);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

QPoint Plot::positionOf(const Chart::Point& point) const {
    return QPointF(plot_->xAxis->coordToPixel(point.x), plot_->yAxis->coordToPixel(point.y)).toPoint();
}

int Plot::nearest(const QPoint& position) const {
    int found = -1;
    for (int stop = 0, least = kReach; stop < std::ssize(stops_); ++stop) {
        const int distance = (positionOf(*stops_[stop]) - position).manhattanLength();
        if (distance >= least) continue;
        least = distance;
        found = stop;
    }
    return found;
}

void Plot::pointAt(int stop) {
    if (std::exchange(pointed_, stop) == stop) return;
    setCursor(stop >= 0 && stops_[stop]->open ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setAccessibleDescription(stop >= 0 ? stops_[stop]->tip : QString());
    if (stop >= 0)
        QToolTip::showText(mapToGlobal(positionOf(*stops_[stop])), plainTip(stops_[stop]->tip), this);
    else
        QToolTip::hideText();
    redraw();
}

void Plot::openPointed() {
    if (pointed_ < 0) return;
    // A copy, since opening may replace the chart.
    if (const auto open = stops_[pointed_]->open) open();
}

bool Plot::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::HoverMove || type == QEvent::MouseButtonRelease)
        pointAt(nearest(static_cast<QSinglePointEvent*>(event)->position().toPoint()));
    if (type == QEvent::HoverLeave || type == QEvent::FocusOut) pointAt(-1);
    if (type == QEvent::FocusIn && !stops_.empty()) pointAt(0);
    if (type == QEvent::MouseButtonRelease && static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton)
        openPointed();
    return type == QEvent::MouseButtonPress || QWidget::event(event);
}

void Plot::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (!stops_.empty() && (key == Qt::Key_Left || key == Qt::Key_Right))
        pointAt(std::clamp<int>(pointed_ + (key == Qt::Key_Right ? 1 : -1), 0, stops_.size() - 1));
    else if (key == Qt::Key_Return || key == Qt::Key_Enter)
        openPointed();
    else
        QWidget::keyPressEvent(event);
}

}  // namespace taxo::ui
