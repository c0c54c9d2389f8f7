// How the user moves over the canvas.
#include "core/listing/figure_filters.h"
#include "ui/tree/canvas.h"

namespace taxo::ui {
namespace {

// Smaller, a frame would hold thousands of boxes and none could be told apart.
constexpr double kLeastZoom = 0.2;
constexpr double kMostZoom = 3;
constexpr double kGrip = 11;

/// How far to move the area so that it lies within the room, or else starts where the room does.
QPointF shiftInto(const QRectF& area, const QRectF& room) {
    return {std::max(std::min(0.0, room.right() - area.right()), room.left() - area.left()),
            std::max(std::min(0.0, room.bottom() - area.bottom()), room.top() - area.top())};
}

}  // namespace

std::optional<NodeIndex> Canvas::nodeAt(const QPointF& point) const {
    const bool covered = minimapArea().contains(point) || point.y() > stage().bottom() + 12;
    const Box* box = covered || !upToDate() ? nullptr : layout_.boxAt(toScene(point));
    return box && box->isNode() ? std::optional(box->node) : std::nullopt;
}

std::optional<QPointF> Canvas::placeOf(NodeIndex node) const {
    const Box* box = layout_.boxOf(node);
    return box ? std::optional(toWidget(box->rect.center())) : std::nullopt;
}

QRectF Canvas::stage() const {
    return QRectF(rect()).adjusted(22, 12, -14, -kLegendHeight);
}

QRectF Canvas::content() const {
    QRectF bounds = layout_.bounds().adjusted(0, 0, 20, 0);
    for (const Arc& arc : arcs_) bounds.setRight(std::max(bounds.right(), arc.tip().x() + 16));
    return bounds;
}

void Canvas::frame(double leastZoom) {
    if (layout_.boxes().empty()) return;
    const QRectF bounds = content();
    const QRectF room = stage();
    zoom_ =
        std::clamp(std::min(room.width() / bounds.width(), room.height() / bounds.height()), leastZoom, 1.0);
    const double spare = std::max(0.0, room.height() - bounds.height() * zoom_);
    offset_ = (room.topLeft() - bounds.topLeft() * zoom_ + QPointF(0, spare / 2)).toPoint();
    const auto topLevel = layout_.boxesIn({bounds.topLeft(), bounds.bottomLeft()});
    bringIntoView(topLevel.front()->rect | topLevel.back()->rect);
    if (const Box* box = layout_.boxOf(currentNode().value_or(kRoot)))
        bringIntoView(box->rect.adjusted(0, -80, 60, 80) & bounds);
}

void Canvas::fit() {
    frame(kLeastZoom);
    framed_ = false;
    update();
}

void Canvas::bringIntoView(const QRectF& area) {
    pan(shiftInto({toWidget(area.topLeft()), toWidget(area.bottomRight())}, stage()));
}

void Canvas::pan(const QPointF& by) {
    constexpr double kAlwaysInSight = 30;
    offset_ += by;
    const QRectF shown(toWidget(content().topLeft()), toWidget(content().bottomRight()));
    const QRectF room = stage().marginsAdded(
        QMarginsF(shown.width(), shown.height(), shown.width(), shown.height()) - kAlwaysInSight);
    offset_ = (offset_ + shiftInto(shown, room)).toPoint();
    update();
}

void Canvas::zoomAt(double factor, const QPointF& point) {
    const QPointF fixed = toScene(point);
    zoom_ = std::clamp(zoom_ * factor, kLeastZoom, kMostZoom);
    framed_ = false;
    pan(point - toWidget(fixed));
}

QRectF Canvas::minimapArea() const {
    constexpr int kLeastWidthBesideLegend = 780;
    const QRectF area(width() - 112.5, height() - (width() < kLeastWidthBesideLegend ? 108.5 : 84.5), 100,
                      72);
    const bool allInSight = QRectF(toScene({0, 0}), toScene(rect().bottomRight())).contains(content());
    const bool covers = !layout_.boxesIn({toScene(area.topLeft()), toScene(area.bottomRight())}).empty();

    return layout_.boxes().empty() || (allInSight && covers) ? QRectF() : area;
}

QTransform Canvas::toMinimap() const {
    const QRectF whole = content() | QRectF(content().center(), QSizeF(1, 1));
    const QRectF area = minimapArea().adjusted(7, 7, -7, -7);
    return QTransform::fromTranslate(-whole.left(), -whole.top()) *
           QTransform::fromScale(area.width() / whole.width(), area.height() / whole.height()) *
           QTransform::fromTranslate(area.left(), area.top());
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::NativeGesture) {
        const auto* gesture = static_cast<QNativeGestureEvent*>(event);
        if (gesture->gestureType() == Qt::ZoomNativeGesture)
            zoomAt(1 + gesture->value(), gesture->position());
    }
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        for (const Arc& arc : arcs_) {
            if (QLineF(toScene(help->pos()), arc.tip()).length() > kGrip) continue;
            QToolTip::showText(help->globalPos(), plainTip(qs(taxo::describe(taxonomy(), arc.loss.pairing))),
                               this);
            return true;
        }
    }
    return TreeView::event(event);
}

void Canvas::resizeEvent(QResizeEvent*) {
    if (upToDate()) arrangeAround(kRoot);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    constexpr double kNotch = 120;
    if (event->modifiers() & Qt::ControlModifier)
        return zoomAt(std::pow(kZoomStep, event->angleDelta().y() / kNotch), event->position());
    const QPointF by =
        event->pixelDelta().isNull() ? QPointF(event->angleDelta()) * 0.7 : QPointF(event->pixelDelta());
    framed_ = false;
    pan(event->modifiers() & Qt::ShiftModifier ? by.transposed() : by);
}

/// Acts on whatever is at the point, other than a node.
bool Canvas::press(const QPointF& point) {
    const QPointF place = toScene(point);
    for (const Arc& arc : arcs_) {
        if (QLineF(place, arc.tip()).length() > kGrip) continue;
        session().showDocuments(
            filterOf(session().figures().scope(), &DocumentFilter::confusion, arc.loss.confusion));
        return true;
    }
    if (const Box* box = layout_.boxAt(place)) {
        if (box->isNode()) return false;
        const NodeIndex parent = box->node;
        folding().showMore(taxonomy().id(parent), taxonomy().children(parent).size() - box->hidden);
        framed_ = framed_ && parent == kRoot;
        arrangeAround(parent);
        return true;
    }
    const Box* box = layout_.boxAt(place - QPointF(2 * kGrip, 0));
    if (!box || !box->isNode() || taxonomy().isLeaf(box->node)) return false;
    toggle(box->node);
    return true;
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton && event->button() != Qt::MiddleButton) return event->ignore();
    onMinimap_ = minimapArea().contains(event->position());
    if (onMinimap_) return mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) {
        if (press(event->position())) return;
        TreeView::mousePressEvent(event);
    }
    if (!pressedOnNode()) grabbedAt_ = event->position();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    if (!onMinimap_ && !grabbedAt_) return TreeView::mouseMoveEvent(event);
    framed_ = false;
    if (onMinimap_) return pan(stage().center() - toWidget(toMinimap().inverted().map(event->position())));
    setCursor(Qt::ClosedHandCursor);
    pan(event->position() - *std::exchange(grabbedAt_, event->position()));
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    onMinimap_ = false;
    grabbedAt_.reset();
    unsetCursor();
    // The view stays put under the pointer, though the click may unfold or fold nodes.
    if (pressedOnNode()) framed_ = false;
    TreeView::mouseReleaseEvent(event);
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Plus || key == Qt::Key_Equal) return zoomBy(kZoomStep);
    if (key == Qt::Key_Minus) return zoomBy(1 / kZoomStep);
    if (const auto node = currentNode(); node && key == Qt::Key_Space) return toggle(*node);
    if (key != Qt::Key_PageUp && key != Qt::Key_PageDown) return TreeView::keyPressEvent(event);
    framed_ = false;
    pan({0, stage().height() * (key == Qt::Key_PageUp ? 0.8 : -0.8)});
}

}  // namespace taxo::ui
