#include "ui/tree/tree_view.h"

#include "ui/theme/offer.h"

namespace taxo::ui {

void paintMark(QPainter& painter, const QPointF& centre, Mark mark, const QColor& colour) {
    painter.setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    if (mark == Mark::Both)
        painter.drawPolyline(QPolygonF({{-4, 0.5}, {-1.3, 3.2}, {4, -3.2}}).translated(centre));
    if (mark == Mark::LabelledOnly) painter.drawEllipse(centre, 4.0, 4.0);
    if (mark == Mark::PredictedOnly)
        for (const QPointF arm : {QPointF(3.2, 3.2), QPointF(3.2, -3.2)})
            painter.drawLine(centre - arm, centre + arm);
}

TreeView::TreeView(Session& session) : session_(session), taxonomy_(session.state().taxonomy) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 160);
    Offer::picture(this, tr("Tree"));
}

void TreeView::present(Colouring colouring, bool showsText) {
    const bool newTree = !upToDate();
    if (newTree) pointed_ = pressed_ = std::nullopt;
    taxonomy_ = session_.state().taxonomy;
    colouring_ = std::move(colouring);
    showsText_ = showsText;
    const Focus& focus = session_.focus();
    labelled_ =
        showsText && focus.labels() ? std::optional(taxonomy_->withAncestors(*focus.labels())) : std::nullopt;
    predicted_ =
        showsText && focus.prediction() ? taxonomy_->withAncestors(focus.prediction()->labels) : NodeSet{};
    rebuild(newTree);
    const auto node = currentNode();
    setAccessibleDescription(node ? describe(*node) : QString());
    update();
}

Mark TreeView::markOf(NodeIndex node) const {
    const bool predicted = std::ranges::binary_search(predicted_, node);
    // Without labels to contradict it, a prediction gets the tick.
    if (!labelled_) return predicted ? Mark::Both : Mark::None;
    if (std::ranges::binary_search(*labelled_, node)) return predicted ? Mark::Both : Mark::LabelledOnly;
    return predicted ? Mark::PredictedOnly : Mark::None;
}

std::optional<NodeIndex> TreeView::currentNode() const {
    return upToDate() ? session_.focus().node() : std::nullopt;
}

QColor TreeView::fillOf(const std::optional<NodeValue>& value) const {
    return !value || value->uncertain ? colours().panel : scaleColour(colouring_.scale, value->position);
}

QBrush TreeView::hatching() {
    return {colours().border, Qt::BDiagPattern};
}

QString TreeView::describe(NodeIndex node) const {
    QStringList lines{pathText(*taxonomy_, node)};
    if (const std::string& description = taxonomy_->node(node).description; !description.empty())
        lines << oneLine(description);
    if (const auto value = colouring_.value(node))
        lines << colouring_.name + ": " + value->text +
                     (value->uncertain ? tr(" (too few texts to tell)") : QString());
    if (const auto prior = session_.figures().prior(node))
        lines << tr("Prior: %1").arg(probabilityText(*prior));
    if (const auto edge = session_.figures().edge(node); edge && edge->down && edge->up)
        lines << tr("Learned: %1 down, %2 up").arg(probabilityText(*edge->down), probabilityText(*edge->up));
    return lines.join('\n');
}

bool TreeView::event(QEvent* event) {
    if (event->type() == QEvent::Leave && std::exchange(pointed_, std::nullopt)) update();
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(), node ? plainTip(describe(*node)) : QString(), this);
    return true;
}

void TreeView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().canvas);
    if (!upToDate()) return;
    painter.setRenderHint(QPainter::Antialiasing);
    paintTree(painter);
    paintLegend(painter);
    paintOverlay(painter);
    paintDragged(painter);
}

void TreeView::paintLegend(QPainter& painter) const {
    constexpr int kBarWidth = 110;
    painter.setFont(fontOf(Type::Small));
    const QFontMetrics metrics = painter.fontMetrics();
    const double middle = height() - 19;
    double left = 14;
    const auto write = [&](const QString& text, double gapAfter) {
        const QRectF area(left, middle - 9, metrics.horizontalAdvance(text) + 2, 18);
        painter.setPen(colours().muted);
        painter.drawText(area, Qt::AlignVCenter, text);
        left = area.right() + gapAfter;
    };
    painter.fillRect(QRectF(0, middle - 15, width(), 40), colours().canvas);
    if (!colouring_.name.isEmpty()) {
        write(colouring_.name, 10);
        write(colouring_.low, 4);
        QLinearGradient gradient(left, 0, left + kBarWidth, 0);
        for (const double stop : {0.0, 0.5, 1.0})
            gradient.setColorAt(stop, scaleColour(colouring_.scale, stop));
        painter.setPen(Qt::NoPen);
        painter.setBrush(gradient);
        painter.drawRoundedRect(QRectF(left, middle - 4.5, kBarWidth, 9), 2, 2);
        left += kBarWidth + 6;
        write(colouring_.high, 20);
    }
    if (colouring_.mayBeUncertain) {
        painter.setBrush(hatching());
        painter.drawRoundedRect(QRectF(left + 0.5, middle - 5.5, 18, 11), 3, 3);
        left += 25;
        write(tr("fewer than %1 texts").arg(kFewTexts), 20);
    }
    const auto explain = [&](Mark mark, const QString& meaning) {
        paintMark(painter, {left + 4, middle}, mark, colours().muted);
        left += 14;
        write(meaning, 14);
    };
    if (!labelled_ && !predicted_.empty()) explain(Mark::Both, tr("predicted"));
    if (!labelled_) return;
    explain(Mark::Both, tr("labelled and predicted"));
    explain(Mark::PredictedOnly, tr("predicted only"));
    explain(Mark::LabelledOnly, tr("labelled only"));
}

void TreeView::paintDragged(QPainter& painter) const {
    if (!pressed_ || !draggedTo_) return;
    QString text = oneLine(taxonomy_->name(*pressed_), 40);
    if (pointed_ && !taxonomy_->inBranch(*pointed_, *pressed_))
        text += "  →  " + oneLine(taxonomy_->name(*pointed_), 40);
    painter.setFont(fontOf(Type::Strong));
    const QRectF area(*draggedTo_ + QPointF(10, 12),
                      QSizeF(painter.fontMetrics().horizontalAdvance(text) + 20, 26));
    painter.setPen(colours().accentText);
    painter.setBrush(colours().accentSoft);
    painter.drawRoundedRect(area, 6, 6);
    painter.drawText(area, Qt::AlignCenter, text);
}

void TreeView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return event->ignore();
    pressed_ = nodeAt(event->position());
    pressedAt_ = event->position();
    draggedTo_.reset();
}

void TreeView::mouseMoveEvent(QMouseEvent* event) {
    const auto node = nodeAt(event->position());
    if (pressed_ && (draggedTo_ || (event->position() - pressedAt_).manhattanLength() >
                                       2 * QApplication::startDragDistance()))
        draggedTo_ = event->position();
    if (std::exchange(pointed_, node) != node || draggedTo_) update();
    setCursor(node ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void TreeView::mouseReleaseEvent(QMouseEvent* event) {
    const auto node = std::exchange(pressed_, std::nullopt);
    const bool dragged = std::exchange(draggedTo_, std::nullopt).has_value();
    update();
    if (!node) return;
    if (!dragged) return emit nodeClicked(*node);
    if (const auto target = nodeAt(event->position()); target && !taxonomy_->inBranch(*target, *node))
        emit session_.nodeDropped(taxonomy_->id(*node), taxonomy_->id(*target));
}

void TreeView::contextMenuEvent(QContextMenuEvent* event) {
    const bool byKey = event->reason() == QContextMenuEvent::Keyboard;
    const auto node = byKey ? currentNode() : nodeAt(event->pos());
    const NodeId id = taxonomy_->id(node.value_or(kRoot));
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (node)
        menu->addAction(tr("List its documents"), this,
                        [this, id] { session_.showDocuments({.branch = id}); });
    fillMenu(*menu, node.value_or(kRoot));
    menu->addSeparator();
    emit session_.nodeMenuRequested(id, menu);
    const auto place = byKey && node ? placeOf(*node) : std::nullopt;
    menu->popup(place ? mapToGlobal(place->toPoint()) : event->globalPos());
}

std::optional<NodeIndex> TreeView::beside(NodeIndex node, int by) const {
    const auto siblings = taxonomy_->children(taxonomy_->parent(node));
    const auto place = std::ranges::lower_bound(siblings, node) - siblings.begin() + by;
    return place >= 0 && place < std::ssize(siblings) ? std::optional(siblings[place]) : std::nullopt;
}

void TreeView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const auto node = currentNode();
    if (key == Qt::Key_Home) return fit();
    if (node && (key == Qt::Key_Return || key == Qt::Key_Enter)) return emit nodeClicked(*node);
    if (key == Qt::Key_Escape && session_.selection().node) return session_.selectNode(std::nullopt);
    if (key < Qt::Key_Left || key > Qt::Key_Down || taxonomy_->empty()) return QWidget::keyPressEvent(event);
    std::optional<NodeIndex> next;
    if (!node)
        next = 0;
    else if (key == Qt::Key_Left)
        next = taxonomy_->parent(*node);
    else if (key != Qt::Key_Right)
        next = beside(*node, key == Qt::Key_Up ? -1 : 1);
    else if (const auto children = taxonomy_->children(*node); !children.empty())
        next = std::ranges::max(children, {}, [this](NodeIndex child) { return placeOf(child).has_value(); });
    if (next && *next != kRoot) session_.selectNode(taxonomy_->id(*next));
}

}  // namespace taxo::ui
