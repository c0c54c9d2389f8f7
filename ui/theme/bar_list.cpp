#include "ui/theme/bar_list.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr int kRowHeight = 22;
constexpr int kGap = 10;

}  // namespace

void paintMeter(QPainter& painter, const QRectF& area, double share, const QColor& fill) {
    const double radius = area.height() / 2;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().track);
    painter.drawRoundedRect(area, radius, radius);
    painter.setBrush(fill);
    painter.drawRoundedRect(
        QRectF(area.topLeft(), QSizeF(area.width() * std::clamp(share, 0.0, 1.0), area.height())), radius,
        radius);
    painter.restore();
}

BarList::BarList(const QString& accessibleName, Bars bars) : bars_(bars) {
    setAccessibleName(accessibleName);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    setCursor(Qt::PointingHandCursor);
}

void BarList::setRows(std::vector<Row> rows) {
    rows_ = std::move(rows);
    lowest_ = highest_ = 0;
    QStringList spoken;
    for (const Row& row : rows_) {
        lowest_ = std::min(lowest_, row.value);
        highest_ = std::max(highest_, row.value);
        spoken << row.name + ' ' + row.text;
    }
    setAccessibleDescription(spoken.join(", "));
    if (pointed_ >= std::ssize(rows_)) pointed_ = -1;
    updateGeometry();
    update();
}

void BarList::setChosen(int row) {
    chosen_ = row;
    update();
}

void BarList::setPointed(int row) {
    if (std::exchange(pointed_, row) != row) update();
}

QRect BarList::rowArea(int row) const {
    return {0, row * kRowHeight, width(), kRowHeight};
}

int BarList::rowAt(const QPoint& point) const {
    const int row = point.y() / kRowHeight;
    return rect().contains(point) && row < std::ssize(rows_) ? row : -1;
}

QSize BarList::sizeHint() const {
    return {200, static_cast<int>(rows_.size()) * kRowHeight};
}

bool BarList::event(QEvent* event) {
    if (event->type() == QEvent::HoverMove)
        setPointed(rowAt(static_cast<QHoverEvent*>(event)->position().toPoint()));
    if (event->type() == QEvent::HoverLeave || event->type() == QEvent::FocusOut) setPointed(-1);
    if (event->type() == QEvent::FocusIn && !rows_.empty()) setPointed(std::max(pointed_, 0));
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const int row = rowAt(help->pos()); row >= 0)
        QToolTip::showText(help->globalPos(),
                           plainTip(rows_[row].tip.isEmpty() ? rows_[row].name : rows_[row].tip), this,
                           rowArea(row));
    return true;
}

void BarList::paintBar(QPainter& painter, const QRectF& area, const Row& row) const {
    if (bars_ == Bars::Meter) {
        paintMeter(painter, area.adjusted(0, 2, 0, -2), row.value, colours().accent);
        if (row.mark)
            painter.fillRect(
                QRectF(area.left() + (area.width() - 2) * *row.mark, area.top(), 2, area.height()),
                colours().text);
        return;
    }
    if (highest_ == lowest_) return;
    const double unit = area.width() / (highest_ - lowest_);
    const QColor positive = bars_ == Bars::Orange ? colours().warningBar : colours().accent;
    painter.setPen(Qt::NoPen);
    painter.setBrush(row.value < 0 ? colours().warning : positive);
    painter.drawRoundedRect(QRectF(area.left() + (std::min(row.value, 0.0) - lowest_) * unit, area.top(),
                                   std::max(1.0, std::abs(row.value) * unit), area.height()),
                            2, 2);
}

void BarList::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QFontMetrics metrics = fontMetrics();
    int names = width() / 4;
    int texts = 0;
    for (const Row& row : rows_) {
        names = std::max(names, metrics.horizontalAdvance(row.name) + 2);
        texts = std::max(texts, metrics.horizontalAdvance(row.text) + 2);
    }
    texts = std::min(texts, width() * 2 / 5);
    names = bars_ == Bars::None ? width() - texts - kGap : std::min(names, width() * 9 / 20);
    for (int index = 0; index < std::ssize(rows_); ++index) {
        const Row& row = rows_[index];
        const QRect area = rowArea(index);
        if (index == pointed_ || index == chosen_) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(index == chosen_ ? colours().accentSoft : colours().soft);
            painter.drawRoundedRect(area, 4, 4);
        }
        painter.setPen(colours().text);
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignLeft,
                         metrics.elidedText(row.name, Qt::ElideRight, names));
        painter.setPen(bars_ == Bars::Orange ? colours().accentText : colours().muted);
        painter.drawText(area, Qt::AlignVCenter | Qt::AlignRight,
                         metrics.elidedText(row.text, Qt::ElideRight, texts));
        if (bars_ != Bars::None) paintBar(painter, area.adjusted(names + kGap, 5, -texts - kGap, -5), row);
    }
}

void BarList::mouseReleaseEvent(QMouseEvent* event) {
    if (const int row = rowAt(event->pos()); row >= 0 && event->button() == Qt::LeftButton) emit opened(row);
}

void BarList::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (!rows_.empty() && (key == Qt::Key_Down || key == Qt::Key_Up))
        setPointed(std::clamp<int>(pointed_ + (key == Qt::Key_Down ? 1 : -1), 0, rows_.size() - 1));
    else if (pointed_ >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space))
        emit opened(pointed_);
    else
        QWidget::keyPressEvent(event);
}

}  // namespace taxo::ui
