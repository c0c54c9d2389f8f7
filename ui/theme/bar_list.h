#pragma once

#include <QWidget>

namespace taxo::ui {

/// A rounded bar, filled from the left to `share` of its length, on a track.
void paintMeter(QPainter& painter, const QRectF& area, double share, const QColor& fill);

/// A few rows of a name, a bar and a value. A click or Enter opens a row.
class BarList : public QWidget {
    Q_OBJECT
public:
    struct Row {
        QString name;
        double value = 0;  ///< A negative one points left, in orange.
        QString text;
        QString tip;
        std::optional<double> mark;  ///< A second value, drawn as a tick across the bar.
    };
    enum class Bars { Blue, Orange, Meter, None };  ///< A meter runs from 0 to 1, the others to the largest.

    explicit BarList(const QString& accessibleName, Bars bars = Bars::Blue);

    void setRows(std::vector<Row> rows);
    const std::vector<Row>& rows() const { return rows_; }
    /// The row that is drawn as chosen, or -1.
    void setChosen(int row);
    QRect rowArea(int row) const;
    QSize sizeHint() const override;

signals:
    void opened(int row);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowAt(const QPoint& point) const;
    void paintBar(QPainter& painter, const QRectF& area, const Row& row) const;
    void setPointed(int row);

    Bars bars_;
    std::vector<Row> rows_;
    double lowest_ = 0;
    double highest_ = 0;
    int pointed_ = -1;
    int chosen_ = -1;
};

}  // namespace taxo::ui
