#include "ui/plots/figure_table.h"

#include "ui/theme/bar_list.h"
#include "ui/theme/offer.h"
#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr int kMeterRole = Qt::UserRole;
constexpr int kMeterColumnWidth = 140;
constexpr int kMeterTextWidth = 60;
constexpr int kPercentWidth = 70;
constexpr int kCountWidth = 80;
constexpr int kHeadingPadding = 30;

/// For an export: the number without its groups and typographic minus. Nothing for one with a unit.
QVariant shownNumber(QString text, double value) {
    if (text == countText(value)) return value;
    bool isNumber = false;
    const double number = text.replace(QChar(0x2212), '-').toDouble(&isNumber);
    return isNumber ? number : QVariant();
}

class MeterDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        const QVariant share = index.data(kMeterRole);
        if (!share.isValid()) return;
        const QRectF area(option.rect.left() + 14, option.rect.center().y() - 3,
                          option.rect.width() - kMeterTextWidth - 14, 7);
        paintMeter(*painter, area, share.toDouble(),
                   index.data(Qt::ForegroundRole).isValid() ? colours().faint : colours().accent);
    }

protected:
    /// Numbers end below their heading, which leaves room for the sorting arrow.
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (option->displayAlignment.testFlag(Qt::AlignRight)) option->text += QString(2, QChar::Nbsp);
    }
};

}  // namespace

class FigureTable::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void fill(int count, std::vector<Column> newColumns, std::function<bool(int)> doubtful) {
        beginResetModel();
        columns = std::move(newColumns);
        doubtful_ = std::move(doubtful);
        rows.resize(count);
        arrange();
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : std::ssize(rows); }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : std::ssize(columns);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(columns)) return {};
        if (role == Qt::TextAlignmentRole) return alignment(columns[section]);
        return role == Qt::DisplayRole ? columns[section].title : QVariant();
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const Column& column = columns[index.column()];
        const int row = rows[index.row()];
        if (role == Qt::DisplayRole) return column.text(row);
        if (role == Qt::EditRole && column.value) return shownNumber(column.text(row), column.value(row));
        if (role == Qt::ToolTipRole && !column.value) return plainTip(column.text(row));
        if (role == Qt::TextAlignmentRole) return alignment(column);
        if (role == kMeterRole && column.meter && !column.text(row).isEmpty()) return column.value(row);
        if (role != Qt::ForegroundRole) return {};
        if (column.value && column.open && !column.meter) return colours().accentText;
        return doubtful_ && doubtful_(row) ? colours().muted : QVariant();
    }

    void sort(int column, Qt::SortOrder order) override {
        beginResetModel();
        sortColumn_ = column;
        descending_ = order == Qt::DescendingOrder;
        arrange();
        endResetModel();
    }

    std::vector<Column> columns;
    std::vector<int> rows;

private:
    static int alignment(const Column& column) {
        return (Qt::AlignVCenter | (column.value ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }

    void arrange() {
        std::iota(rows.begin(), rows.end(), 0);
        if (sortColumn_ < 0 || sortColumn_ >= std::ssize(columns)) return;
        const Column& column = columns[sortColumn_];
        std::vector<std::pair<double, QString>> keys;
        keys.reserve(rows.size());
        const auto& numberOf = column.rank ? column.rank : column.value;
        for (const int row : rows)
            keys.emplace_back(numberOf ? numberOf(row) : 0,
                              numberOf ? QString() : column.text(row).toCaseFolded());
        std::ranges::stable_sort(rows, [&](int a, int b) {
            if (descending_) std::swap(a, b);
            return numberOf ? keys[a].first < keys[b].first : keys[a].second < keys[b].second;
        });
    }

    std::function<bool(int)> doubtful_;
    int sortColumn_ = -1;
    bool descending_ = false;
};

FigureTable::Column FigureTable::counts(const QString& title, const std::function<double(int)>& value,
                                        std::function<void(int)> open) {
    return {title,      [value](int row) { return countText(value(row)); }, value, std::move(open), false,
            kCountWidth};
}

FigureTable::Column FigureTable::percents(const QString& title, const std::function<double(int)>& value) {
    return {.title = title,
            .text =
                [value](int row) {
                    return std::isnan(value(row)) ? QString() : QString::number(100 * value(row), 'f', 1);
                },
            .value = [value](int row) { return std::isnan(value(row)) ? -1 : value(row); },
            .width = kPercentWidth};
}

FigureTable::FigureTable(const QString& title, int stretchedColumn)
    : model_(new Model(this)), stretched_(stretchedColumn) {
    setModel(model_);
    styleTable(this, title);
    setItemDelegate(new MeterDelegate(this));
    setSelectionMode(SingleSelection);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    horizontalHeader()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    connect(this, &QTableView::clicked, this, &FigureTable::open);
    Offer::table(this, title);
}

void FigureTable::setRows(int count, std::vector<Column> columns, std::function<bool(int)> doubtful) {
    const int scrolled = verticalScrollBar()->value();
    model_->fill(count, std::move(columns), std::move(doubtful));
    const QFontMetrics metrics(fontOf(Type::Caption));
    for (int index = 0; index < std::ssize(model_->columns); ++index) {
        const Column& column = model_->columns[index];
        horizontalHeader()->setSectionResizeMode(
            index, index == stretched_ ? QHeaderView::Stretch : QHeaderView::Interactive);
        setColumnWidth(index, std::max({column.width, column.meter ? kMeterColumnWidth : 0,
                                        metrics.horizontalAdvance(column.title) + kHeadingPadding}));
    }
    verticalScrollBar()->setValue(scrolled);
}

std::optional<int> FigureTable::chosenRow() const {
    return currentIndex().isValid() ? std::optional(model_->rows[currentIndex().row()]) : std::nullopt;
}

void FigureTable::chooseRow(int row) {
    if (chosenRow() == row) return;
    const QScopedValueRollback quiet(choosing_, true);
    setCurrentIndex(model_->index(std::ranges::find(model_->rows, row) - model_->rows.begin(), 0));
}

void FigureTable::fitRows() {
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedHeight(horizontalHeader()->sizeHint().height() +
                   verticalHeader()->defaultSectionSize() * std::ssize(model_->rows));
}

void FigureTable::open(const QModelIndex& index) {
    // A copy, since opening may replace the rows.
    if (const auto action = model_->columns[index.column()].open) action(model_->rows[index.row()]);
}

void FigureTable::keyPressEvent(QKeyEvent* event) {
    if (currentIndex().isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        open(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void FigureTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!choosing_ && current.isValid() && current.row() != previous.row())
        emit chosen(model_->rows[current.row()]);
}

}  // namespace taxo::ui
