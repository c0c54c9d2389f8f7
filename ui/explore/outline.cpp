#include "ui/explore/outline.h"

#include "ui/theme/offer.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kMostFound = 200;
constexpr int kIndent = 14;
constexpr int kMostIndented = 90;

/// Text alone, since the view paints the rows' background.
class OutlineCells : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        return {60, static_cast<const OutlineModel*>(index.model())->isFlat() ? 40 : 24};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QRect room = option.rect.adjusted(2, 0, index.column() == OutlineModel::kName ? 0 : -10, 0);
        if (const QString above = index.data(OutlineModel::kAboveRole).toString(); !above.isEmpty()) {
            painter->setFont(fontOf(Type::Small));
            painter->setPen(colours().muted);
            painter->drawText(room.adjusted(0, 18, 0, -2), Qt::AlignVCenter,
                              painter->fontMetrics().elidedText(above, Qt::ElideLeft, room.width()));
            room.adjust(0, 2, 0, -17);
        }
        const QVariant font = index.data(Qt::FontRole);
        const QVariant colour = index.data(Qt::ForegroundRole);
        painter->setFont(font.isValid() ? font.value<QFont>() : option.font);
        painter->setPen(colour.isValid() ? colour.value<QColor>() : colours().text);
        painter->drawText(
            room, Qt::AlignVCenter | index.data(Qt::TextAlignmentRole).toInt(),
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, room.width()));
    }
};

class OutlineView : public QTreeView {
protected:
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (selectionModel()->isSelected(index)) {
            painter->setPen(hasFocus() ? QPen(blend(colours().accentSoft, colours().accentText, 0.45))
                                       : Qt::NoPen);
            painter->setBrush(colours().accentSoft);
            painter->drawRoundedRect(
                QRectF(0.5, option.rect.top() + 0.5, viewport()->width() - 4, option.rect.height() - 1), 5,
                5);
        }
        if (model()->hasChildren(index)) {
            const QPointF centre(visualRect(index).left() - 6, option.rect.center().y() + 1);
            painter->setPen(Qt::NoPen);
            painter->setBrush(colours().muted);
            painter->drawPolygon((isExpanded(index) ? QPolygonF({{-3.5, -2}, {3.5, -2}, {0, 3}})
                                                    : QPolygonF({{-2, -3.5}, {3, 0}, {-2, 3.5}}))
                                     .translated(centre));
        }
        QStyleOptionViewItem cell = option;
        for (int column = 0; column < OutlineModel::kColumns; ++column) {
            cell.rect = visualRect(index.siblingAtColumn(column));
            if (cell.rect.width() > 0) itemDelegate()->paint(painter, cell, index.siblingAtColumn(column));
        }
        painter->restore();
    }

    // Far down a deep tree the steps get narrower, so that names stay in sight.
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override {
        int depth = 1;
        for (QModelIndex above = current.parent(); above.isValid(); above = above.parent()) ++depth;
        setIndentation(std::clamp(kMostIndented / depth, 1, kIndent));
        QTreeView::currentChanged(current, previous);
    }

    // Letters are shortcuts here; the box above searches.
    void keyboardSearch(const QString&) override {}
};

}  // namespace

Outline::Outline(Session& session)
    : session_(session),
      model_(new OutlineModel(session, this)),
      search_(new QLineEdit),
      view_(new OutlineView),
      reader_(session) {
    setSurface(this, Surface::Panel);
    search_->setAccessibleName(tr("Find a node"));
    search_->setPlaceholderText(tr("Find a node"));
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    setUpView();
    QHBoxLayout* top = makeRow(nullptr, {search_});
    top->setContentsMargins(6, 11, 10, 0);
    QVBoxLayout* column = makeColumn(this, {view_}, 0, 6);
    column->insertLayout(0, top);
    column->setContentsMargins(6, 0, 2, 0);

    connect(search_, &QLineEdit::textChanged, this, &Outline::find);
    connect(model_, &QAbstractItemModel::modelReset, this, &Outline::restoreFolds);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Changed::Taxonomy) find();
    });
    connect(&session, &Session::selectionChanged, this, &Outline::followSelection);
    connect(&session.focus(), &Focus::changed, this, &Outline::followSelection);
    connect(&session.figures(), &Figures::changed, this, [this] {
        view_->viewport()->update();
        if (const auto& census = session_.figures().census())
            view_->setColumnWidth(
                OutlineModel::kDocuments,
                std::max(54, fontMetrics().horizontalAdvance(countText(census->documents.labelled)) + 16));
    });
}

void Outline::setUpView() {
    view_->setAccessibleName(tr("Outline"));
    view_->setModel(model_);
    view_->setItemDelegate(new OutlineCells(view_));
    view_->setUniformRowHeights(true);
    view_->setAllColumnsShowFocus(true);
    view_->setIndentation(kIndent);
    view_->setDragDropMode(QAbstractItemView::DragDrop);
    view_->setDragDropOverwriteMode(true);
    view_->setAutoExpandDelay(700);
    view_->setContextMenuPolicy(Qt::CustomContextMenu);
    QHeaderView* header = view_->header();
    header->setFont(fontOf(Type::Caption));
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setMinimumSectionSize(20);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setSectionResizeMode(OutlineModel::kName, QHeaderView::Stretch);
    view_->setColumnWidth(OutlineModel::kDocuments, 54);
    view_->setColumnWidth(OutlineModel::kF1, 47);
    Offer::table(view_, tr("Outline"));

    connect(view_, &QTreeView::expanded, this,
            [this](const QModelIndex& index) { unfolded_.insert(model_->idOf(index)); });
    connect(view_, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { unfolded_.erase(model_->idOf(index)); });
    connect(view_, &QTreeView::clicked, this,
            [this](const QModelIndex& index) { emit chosen(model_->idOf(index)); });
    connect(view_, &QWidget::customContextMenuRequested, this, &Outline::openMenu);
    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& selected) {
                if (!following_ && !selected.isEmpty()) emit chosen(model_->idOf(selected.front().topLeft()));
            });
}

void Outline::find() {
    const std::string typed = search_->text().trimmed().toStdString();
    if (typed.empty()) {
        reader_.cancel();
        if (model_->isFlat()) model_->showFound(std::nullopt);
        return;
    }
    reader_.read(
        [typed, finder = session_.state().finder](const Project&) { return finder->find(typed, kMostFound); },
        [this](std::vector<NodeIndex> found) { model_->showFound(std::move(found)); });
}

void Outline::restoreFolds() {
    const QScopedValueRollback following(following_, true);
    if (model_->isFlat()) return view_->setCurrentIndex(model_->index(0, 0));
    for (const NodeId node : std::set(unfolded_)) view_->expand(model_->indexOf(node));
    followSelection();
}

void Outline::followSelection() {
    if (model_->isFlat()) return;
    const QScopedValueRollback following(following_, true);
    const auto node = session_.focus().node();
    const QModelIndex index = node ? model_->indexOf(session_.taxonomy().id(*node)) : QModelIndex();
    if (!index.isValid()) return view_->clearSelection();
    if (view_->selectionModel()->isSelected(index)) return;
    // What was unfolded only to show the last node folds again, or browsing texts would soon unfold
    // everything.
    for (const NodeId passed : std::exchange(passing_, {})) {
        const QModelIndex branch = model_->indexOf(passed);
        if (branch.isValid() && branch != index &&
            session_.taxonomy().inBranch(*node, OutlineModel::nodeOf(branch)))
            passing_.push_back(passed);
        else
            view_->collapse(branch);
    }
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent())
        if (!view_->isExpanded(above)) {
            passing_.push_back(model_->idOf(above));
            view_->expand(above);
        }
    view_->setCurrentIndex(index);
    view_->scrollTo(index);
}

void Outline::endSearch() {
    const QModelIndex index = view_->currentIndex();
    if (!model_->isFlat() || !index.isValid()) return;
    emit chosen(model_->idOf(index));
    search_->clear();
    view_->setFocus();
}

bool Outline::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return false;
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key == Qt::Key_Escape) search_->clear();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) endSearch();
    return (key == Qt::Key_Down || key == Qt::Key_Up) && QApplication::sendEvent(view_, event);
}

void Outline::openMenu(const QPoint& point) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    emit session_.nodeMenuRequested(model_->idOf(view_->indexAt(point)), menu);
    menu->addSeparator();
    menu->addAction(tr("Fold all"), this, [this] {
        unfolded_.clear();
        view_->collapseAll();
    });
    menu->popup(view_->viewport()->mapToGlobal(point));
}

}  // namespace taxo::ui
