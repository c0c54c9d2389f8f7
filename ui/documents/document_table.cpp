#include "ui/documents/document_table.h"

#include "ui/documents/list_export.h"
#include "ui/models/document_model.h"
#include "ui/theme/bar_list.h"
#include "ui/theme/offer.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

using Order = DocumentOrder::Column;
constexpr std::array kOrderOfColumn{Order::Text,  Order::Label, Order::Predicted, Order::Confidence,
                                    Order::Error, Order::Split, Order::Weight,    Order::Key};
constexpr std::size_t kMostCopied = 10'000;

/// Keeps each cell's own colour in a selected row, and draws the confidence as a bar.
class CellPainter : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect cell = option.rect;
        painter->fillRect(cell,
                          option.state & QStyle::State_Selected ? colours().accentSoft : colours().panel);
        painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, colours().soft);
        const QString text = index.data().toString();
        if (text.isEmpty()) return;
        QRect room = cell.adjusted(10, 0, index.column() == DocumentModel::kWeight ? -14 : -4, 0);
        if (const QVariant share = index.data(DocumentModel::kShareRole); share.isValid()) {
            paintMeter(*painter, QRectF(room.left(), cell.center().y() - 3, room.width() - 38, 7),
                       share.toDouble(), colours().accent);
            room.setLeft(room.right() - 29);
        }
        painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
        painter->drawText(
            room, index.data(Qt::TextAlignmentRole).toInt(),
            option.fontMetrics.elidedText(text.left(room.width() / 3), Qt::ElideRight, room.width()));
    }
};

}  // namespace

DocumentTable::DocumentTable(Session& session)
    : session_(session), rows_(new DocumentModel(session, this)), lister_(session) {
    setModel(rows_);
    styleTable(this, tr("Documents"));
    setItemDelegate(new CellPainter(this));
    Offer::table(this, tr("Documents"),
                 [this](const QString& file) { exportList(session_, documents(), filter(), file); });
    setColumnHidden(DocumentModel::kKey, true);
    QHeaderView* header = horizontalHeader();
    header->setSectionsClickable(true);
    header->setSortIndicatorShown(true);
    header->setSortIndicator(DocumentModel::kWeight, Qt::DescendingOrder);
    // A click on a heading sorts, and must not select its million cells.
    disconnect(header, SIGNAL(sectionPressed(int)), this, nullptr);
    disconnect(header, SIGNAL(sectionEntered(int)), this, nullptr);
    // Nor may a heading look at them all, to see whether its column is selected.
    header->setSelectionModel(new QItemSelectionModel(rows_, header));
    connect(header, &QHeaderView::sectionClicked, this, &DocumentTable::sortBy);

    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (!(changes & (Changed::Labels | Changed::Predictions))) return;
        // A list that only SQL decides can't change by an edit.
        const DocumentFilter& now = filter();
        const bool plain =
            now == DocumentFilter{.words = now.words, .split = now.split, .metadata = now.metadata} &&
            order_.column <= Order::Split;
        if (!plain || changes & Changed::Documents) list();
    });
    connect(&session, &Session::selectionChanged, this, [this](const Selection& before) {
        if (before.filter != filter()) list();
        if (before.document != session_.selection().document) followSelection();
    });
}

const std::vector<DocumentId>& DocumentTable::documents() const {
    return rows_->documents();
}

std::vector<DocumentId> DocumentTable::selectedDocuments() const {
    std::vector<DocumentId> selected;
    for (const QItemSelectionRange& range : selectionModel()->selection())
        selected.insert(selected.end(), documents().begin() + range.top(),
                        documents().begin() + range.bottom() + 1);
    return selected;
}

void DocumentTable::sortBy(int column) {
    const Order chosen = kOrderOfColumn[column];
    order_ = {chosen, chosen == order_.column ? !order_.descending : chosen == Order::Weight};
    horizontalHeader()->setSortIndicator(column,
                                         order_.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    listedFilter_.reset();
    list();
}

void DocumentTable::list() {
    stale_ = !isVisible();
    if (stale_ || !session_.loaded()) return;
    const auto work = [filter = filter(), order = order_](const Project& project, const Progress& progress) {
        return listDocuments(project, filter, order, progress);
    };
    lister_.read(work, [this](std::vector<DocumentId> documents) { take(std::move(documents)); });
}

void DocumentTable::take(std::vector<DocumentId> documents) {
    const bool sameList = std::exchange(listedFilter_, filter()) == filter();
    rows_->setPredictionsOf(filter());
    if (documents != rows_->documents()) {
        const int scrolled = verticalScrollBar()->value();
        const int row = currentIndex().row();
        const QScopedValueRollback following(following_, true);
        rows_->setDocuments(std::move(documents));
        updateGeometries();
        verticalScrollBar()->setValue(sameList ? scrolled : 0);
        // Where a corrected document has left the list, Down goes on to the one that took its place.
        if (sameList && row > 0)
            selectionModel()->setCurrentIndex(rows_->index(row - 1, 0), QItemSelectionModel::NoUpdate);
        followSelection();
    }
    viewport()->update();
    emit listed();
}

void DocumentTable::followSelection() {
    const auto document = session_.selection().document;
    const int current = currentIndex().row();
    if (current >= 0 && documents()[current] == document && selectionModel()->hasSelection()) return;
    const QScopedValueRollback following(following_, true);
    const auto found = document ? std::ranges::find(documents(), *document) : documents().end();
    if (found == documents().end()) return clearSelection();
    selectionModel()->setCurrentIndex(rows_->index(static_cast<int>(found - documents().begin()), 0),
                                      QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void DocumentTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!following_) selectCurrent();
}

void DocumentTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!following_) selectCurrent();
}

void DocumentTable::selectCurrent() {
    if (selectionModel()->isSelected(currentIndex()))
        session_.selectDocument(documents()[currentIndex().row()]);
}

void DocumentTable::arrangeColumns() {
    const int width = viewport()->width();
    setColumnHidden(DocumentModel::kSplit, width < 760);
    setColumnHidden(DocumentModel::kConfidence, width < 560);
    const std::array<std::pair<int, int>, 5> fixed{{{DocumentModel::kConfidence, 118},
                                                    {DocumentModel::kError, 116},
                                                    {DocumentModel::kSplit, 66},
                                                    {DocumentModel::kWeight, 92},
                                                    {DocumentModel::kKey, 110}}};
    int rest = width;
    for (const auto& [column, size] : fixed) {
        setColumnWidth(column, size);
        rest -= columnWidth(column);
    }
    const int names = std::max(80, rest * 26 / 100);
    setColumnWidth(DocumentModel::kLabel, names);
    setColumnWidth(DocumentModel::kPredicted, names);
    setColumnWidth(DocumentModel::kText, std::max(120, rest - 2 * names));
}

void DocumentTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    if (stale_) list();
}

void DocumentTable::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width()) arrangeColumns();
    QTableView::resizeEvent(event);
}

void DocumentTable::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (!documents().empty() || !listedFilter_) return;
    QPainter painter(viewport());
    painter.setPen(colours().muted);
    painter.drawText(viewport()->rect(), Qt::AlignCenter,
                     filter() == DocumentFilter{}
                         ? tr("No texts here yet.")
                         : tr("No text matches. Remove a filter, or search for fewer words."));
}

void DocumentTable::copySelected() const {
    std::vector<DocumentId> selected = selectedDocuments();
    selected.resize(std::min(selected.size(), kMostCopied));
    QStringList texts;
    for (const DocumentId id : selected) texts << qs(readDocument(session_.project(), id).text);
    QApplication::clipboard()->setText(texts.join('\n'));
    session_.say(tr("Texts copied: %1").arg(countText(texts.size())));
}

void DocumentTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) return copySelected();
    // Letters are shortcuts here, and never a search through rows that aren't loaded.
    if (!event->text().isEmpty() && event->text()[0].isLetterOrNumber()) return event->ignore();
    QTableView::keyPressEvent(event);
}

void DocumentTable::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (selectionModel()->hasSelection())
        menu->addAction(tr("Copy text"), this, &DocumentTable::copySelected);
    QMenu* sorting = menu->addMenu(tr("Sort by"));
    for (int column = 0; column < DocumentModel::kColumns; ++column)
        sorting->addAction(rows_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString(), this,
                           [this, column] { sortBy(column); });
    menu->addAction(isColumnHidden(DocumentModel::kKey) ? tr("Show ids") : tr("Hide ids"), this, [this] {
        setColumnHidden(DocumentModel::kKey, !isColumnHidden(DocumentModel::kKey));
        arrangeColumns();
    });
    menu->popup(event->globalPos());
}

}  // namespace taxo::ui
