#include "ui/evaluate/matrix_view.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr int kNamesWidth = 190;
constexpr int kNamesHeight = 124;
constexpr int kIndent = 11;
constexpr int kMostIndents = 6;

QString shortCount(qlonglong count) {
    return count < 10'000 ? QString::number(count) : QString::number(count / 1000) + 'k';
}

class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QVariant shade = index.data(Qt::BackgroundRole);
        const QColor empty = blend(colours().panel, colours().soft, index.row() == index.column() ? 1 : 0.4);
        const QColor fill = shade.isValid() ? shade.value<QColor>() : empty;
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setBrush(fill);
        painter->setPen(option.state & QStyle::State_HasFocus ? QPen(colours().text, 1.5) : Qt::NoPen);
        painter->drawRoundedRect(QRectF(option.rect).adjusted(1, 1, -1, -1), 3, 3);
        if (shade.isValid()) {
            const QString text = shortCount(index.data().toLongLong());
            QFont font = fontOf(Type::Small);
            if (QFontMetrics(font).horizontalAdvance(text) > option.rect.width() - 4) font.setPixelSize(10);
            painter->setFont(font);
            painter->setPen(textOn(fill));
            painter->drawText(option.rect, Qt::AlignCenter, text);
        }
        painter->restore();
    }
};

/// Names, indented as in the tree. Those along the top read upwards.
class TreeHeader : public QHeaderView {
public:
    TreeHeader(Qt::Orientation orientation, const MatrixModel& model)
        : QHeaderView(orientation), model_(model) {
        setSectionsClickable(true);
        setSectionResizeMode(Fixed);
        setMinimumSectionSize(1);
    }

    QSize sizeHint() const override { return {kNamesWidth, kNamesHeight}; }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const Taxonomy& taxonomy = model_.matrix()->taxonomy();
        const ConfusionMatrix::Line& line = model_.matrix()->lines()[section];
        const bool none = line.node == kRoot;
        QRect area(0, 0, rect.width(), rect.height());
        painter->fillRect(rect, colours().panel);
        painter->translate(orientation() == Qt::Horizontal ? rect.bottomLeft() : rect.topLeft());
        if (orientation() == Qt::Horizontal) {
            painter->rotate(-90);
            area = area.transposed();
        }
        const int indent = orientation() == Qt::Horizontal ? kIndent / 2 : kIndent;
        area.setLeft(2 + (none ? 0 : std::min(taxonomy.depth(line.node), kMostIndents) * indent));
        painter->setFont(fontOf(Type::Small));
        painter->setPen(colours().muted);
        if (!none && !taxonomy.isLeaf(line.node))
            painter->drawText(area, Qt::AlignVCenter, line.unfolded ? "▾" : "▸");
        area.adjust(kIndent + 1, 0, -4, 0);
        painter->setPen(none ? colours().muted : colours().text);
        const QString name = none ? MatrixView::tr("No label") : oneLine(taxonomy.name(line.node));
        painter->drawText(area, Qt::AlignVCenter,
                          painter->fontMetrics().elidedText(name, Qt::ElideRight, area.width()));
    }

private:
    const MatrixModel& model_;
};

}  // namespace

MatrixView::MatrixView(MatrixModel& model) {
    setAccessibleName(tr("Confusion matrix"));
    setHorizontalHeader(new TreeHeader(Qt::Horizontal, model));
    setVerticalHeader(new TreeHeader(Qt::Vertical, model));
    setModel(&model);
    setItemDelegate(new CellDelegate(this));
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(NoSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollMode(ScrollPerPixel);
    setCornerButtonEnabled(false);
    setStyleSheet("QTableCornerButton::section { background: transparent; border: none; }");
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()})
        connect(header, &QHeaderView::sectionClicked, this, &MatrixView::toggled);
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& cell) { emit opened(cell.row(), cell.column()); });
    connect(&model, &MatrixModel::modelReset, this, &MatrixView::fitCells);
}

void MatrixView::fitCells() {
    constexpr int kScrollBar = 12;
    const int lines = std::max(1, model()->rowCount());
    horizontalHeader()->setDefaultSectionSize(
        std::clamp((width() - kNamesWidth - kScrollBar) / lines, 27, 56));
    verticalHeader()->setDefaultSectionSize(
        std::clamp((height() - kNamesHeight - kScrollBar) / lines, 20, 40));
}

void MatrixView::resizeEvent(QResizeEvent* event) {
    QTableView::resizeEvent(event);
    fitCells();
}

void MatrixView::keyPressEvent(QKeyEvent* event) {
    const QModelIndex cell = currentIndex();
    if (cell.isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        emit opened(cell.row(), cell.column());
    else if (cell.isValid() && event->key() == Qt::Key_Space)
        emit toggled(cell.row());
    else
        QTableView::keyPressEvent(event);
}

}  // namespace taxo::ui
