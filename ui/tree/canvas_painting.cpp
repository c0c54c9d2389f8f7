// How the canvas looks.
#include "ui/tree/canvas.h"

namespace taxo::ui {
namespace {

constexpr double kPadding = 9;
constexpr double kMarkWidth = 15;
constexpr double kRadius = 6;
constexpr double kLeastZoomForText = 0.4;
constexpr int kLongestName = 80;

}  // namespace

double Canvas::widthOf(const Box& box) const {
    if (!box.isNode())
        return QFontMetricsF(fontOf(Type::Small)).horizontalAdvance(moreText(box)) + 2 * kPadding;
    const auto value = colouring().value(box.node);
    // With room for a mark and a probability in any case, columns keep their width as one types.
    const double figure = showsText() ? kMarkWidth + 28
                          : value     ? fontMetrics().horizontalAdvance(value->text)
                                      : 0;
    return QFontMetricsF(fontOf(Type::Strong))
               .horizontalAdvance(oneLine(taxonomy().name(box.node), kLongestName)) +
           figure + 3 * kPadding + 2;
}

QString Canvas::moreText(const Box& box) const {
    QString more = tr("+ %1 more").arg(countText(box.hidden));
    const auto& prediction = session().focus().prediction();
    if (!showsText() || !prediction || session().selection().token) return more;
    // A node that the answer leaves out is no likelier than the least likely one that it ranks.
    const auto& explanation = session().focus().explanation();
    const bool ranked = explanation && !session().focus().crossValidated() &&
                        std::ssize(explanation->nodes) >= Focus::kExplainedNodes;
    float highest = ranked ? explanation->nodes[Focus::kExplainedNodes - 1].probability : 0;
    for (const Score& score : prediction->scores)
        if (taxonomy().parent(score.node) == box.node && !layout_.boxOf(score.node))
            highest = std::max(highest, score.probability);
    return highest < 0.99F
               ? tr("%1, below %2").arg(more, probabilityText(std::floor(highest * 100 + 1) / 100))
               : more;
}

void Canvas::paintTree(QPainter& painter) {
    const QRectF sight(toScene({0, 0}), toScene(rect().bottomRight()));
    painter.save();
    painter.translate(offset_);
    painter.scale(zoom_, zoom_);
    painter.setRenderHint(QPainter::Antialiasing, zoom_ >= kLeastZoomForText);
    // An edge can cross the view though its child lies a little outside.
    painter.setFont(fontOf(Type::Small));
    for (const Box* box : layout_.boxesIn(sight.adjusted(0, -300, TreeLayout::kGap, 300)))
        if (box->parent >= 0 && box->isNode()) paintEdge(painter, *box);
    for (const Arc& arc : arcs_) paintArc(painter, arc);
    for (const Box* box : layout_.boxesIn(sight.adjusted(-24, -6, 6, 6)))
        box->isNode() ? paintNode(painter, *box) : paintMore(painter, *box);
    for (const Arc& arc : arcs_) paintCount(painter, arc);
    painter.restore();
}

void Canvas::paintEdge(QPainter& painter, const Box& box) const {
    const QRectF& parent = layout_.boxes()[box.parent].rect;
    const QPointF from(parent.right(), parent.center().y());
    const QPointF to(box.rect.left(), box.rect.center().y());
    const auto value = edgeValue(box.node);
    const bool signedValue = edgeMeasure_ == EdgeMeasure::Difference;
    const double strength = std::min(1.0, std::abs(value.value_or(0.1F)) * (signedValue ? 4.0 : 1.0));
    const auto current = currentNode();
    const bool onPath =
        showsText() ? markOf(box.node) != Mark::None : current && taxonomy().inBranch(*current, box.node);
    QColor colour = onPath ? blend(colours().canvas, colours().accentText, 0.6) : colours().border;
    if (value && signedValue)
        colour = blend(colours().border, *value < 0 ? colours().warning : colours().accentText, strength);
    if (zoom_ < kLeastZoomForText) {
        painter.setPen(QPen(colour, 0));
        return painter.drawLine(from, to);
    }
    QPainterPath path(from);
    path.cubicTo(from + QPointF(TreeLayout::kGap * 0.45, 0), to - QPointF(TreeLayout::kGap * 0.65, 0), to);
    painter.strokePath(path, QPen(colour, 1.2 + 5.5 * strength, Qt::SolidLine, Qt::FlatCap));
    if (!value) return;
    const QRectF label(to.x() - 44, to.y() + (to.y() > from.y() + 1 ? 3 : -19), 39, 16);
    painter.setPen(colours().muted);
    painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter,
                     signedValue ? signedText(*value, 2).replace("0.", ".") : probabilityText(*value));
}

void Canvas::paintNode(QPainter& painter, const Box& box) const {
    const auto value = colouring().value(box.node);
    const QColor fill = fillOf(value);
    const Mark mark = markOf(box.node);
    const QRectF area = box.rect.adjusted(0.5, 0.5, -0.5, -0.5);
    QPen outline(blend(colours().border, fill, 0.35));
    if (box.node == pointedNode()) outline = QPen(colours().accentText, 1.5);
    if (mark == Mark::PredictedOnly) outline = QPen(colours().warning, 2);
    if (mark == Mark::LabelledOnly) outline = QPen(colours().muted, 1.3, Qt::DashLine);
    painter.setPen(outline);
    painter.setBrush(fill);
    zoom_ < kLeastZoomForText ? painter.drawRect(area) : painter.drawRoundedRect(area, kRadius, kRadius);
    if (value && value->uncertain) painter.fillRect(area.adjusted(1.5, 1.5, -1.5, -1.5), hatching());
    if (box.node == currentNode()) {
        painter.setPen(QPen(colours().accentText, hasFocus() ? 2.2 : 1.6));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(area.adjusted(-3.5, -3.5, 3.5, 3.5), kRadius + 3, kRadius + 3);
    }
    if (zoom_ < kLeastZoomForText) return;

    const QColor ink = value && value->uncertain ? colours().muted : textOn(fill);
    QRectF room = box.rect.adjusted(kPadding, 0, -kPadding, 0);
    if (mark != Mark::None) {
        paintMark(painter, {room.left() + 4.5, room.center().y()}, mark, ink);
        room.setLeft(room.left() + kMarkWidth);
    }
    painter.setPen(ink);
    if (value) {
        painter.setFont(fontOf(Type::Body));
        painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter, value->text);
        room.setRight(room.right() - painter.fontMetrics().horizontalAdvance(value->text) - 6);
    }
    painter.setFont(fontOf(Type::Strong));
    painter.drawText(
        room, Qt::AlignLeft | Qt::AlignVCenter,
        QFontMetricsF(painter.font())
            .elidedText(oneLine(taxonomy().name(box.node), kLongestName), Qt::ElideRight, room.width()));
    if (!taxonomy().isLeaf(box.node) && (!box.hasShownChildren || box.node == pointedNode()))
        paintHandle(painter, box);
}

void Canvas::paintHandle(QPainter& painter, const Box& box) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(box.node == pointedNode() ? colours().accentText : colours().faint);
    const double way = box.hasShownChildren ? -1 : 1;
    painter.drawPolygon(QPolygonF({{-3 * way, -4}, {3 * way, 0}, {-3 * way, 4}}).translated(handleOf(box)));
}

void Canvas::paintMore(QPainter& painter, const Box& box) const {
    painter.setPen(QPen(colours().border, 1, Qt::DashLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box.rect.adjusted(0.5, 0.5, -0.5, -0.5), kRadius, kRadius);
    if (zoom_ < kLeastZoomForText) return;
    painter.setFont(fontOf(Type::Small));
    painter.setPen(colours().muted);
    painter.drawText(box.rect, Qt::AlignCenter, moreText(box));
}

void Canvas::paintArc(QPainter& painter, const Arc& arc) const {
    const double share =
        static_cast<double>(arc.loss.amount.texts) / static_cast<double>(arcs_.front().loss.amount.texts);
    QPainterPath path(arc.from);
    path.cubicTo({arc.reach, arc.from.y()}, {arc.reach, arc.to.y()}, arc.to + QPointF(7, 0));
    painter.strokePath(path, QPen(colours().warningBar, 1.2 + 1.6 * share, Qt::SolidLine, Qt::FlatCap));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours().warningBar);
    painter.drawPolygon(QPolygonF({{0, 0}, {9, -4.5}, {9, 4.5}}).translated(arc.to));
}

void Canvas::paintCount(QPainter& painter, const Arc& arc) const {
    const QString count = countText(arc.loss.amount.texts);
    painter.setFont(fontOf(Type::Caption));
    QRectF badge(0, 0, std::max(20, painter.fontMetrics().horizontalAdvance(count) + 10), 20);
    badge.moveCenter(arc.tip());
    painter.setPen(colours().warningBar);
    painter.setBrush(colours().warningSoft);
    painter.drawRoundedRect(badge, 10, 10);
    painter.setPen(colours().warning);
    painter.drawText(badge, Qt::AlignCenter, count);
}

void Canvas::paintOverlay(QPainter& painter) {
    constexpr std::size_t kMostBoxes = 300;
    const QRectF sight(toScene({0, 0}), toScene({static_cast<double>(width()), stage().bottom() + 12}));
    const std::vector<Box>& boxes = layout_.boxes();
    const QRectF area = minimapArea();
    if (area.isEmpty()) return;
    const QTransform shrink = toMinimap();
    painter.setPen(colours().border);
    painter.setBrush(colours().panel);
    painter.drawRoundedRect(area, 5, 5);
    const auto paint = [&](const Box& box, const QColor& colour) {
        const QRectF small = shrink.mapRect(box.rect);
        painter.fillRect(QRectF(small.topLeft(), QSizeF(small.width(), std::clamp(small.height(), 1.0, 4.0))),
                         colour);
    };
    for (std::size_t index = 0; index < boxes.size(); index += boxes.size() / kMostBoxes + 1)
        if (boxes[index].isNode()) paint(boxes[index], colours().border);
    if (const Box* box = layout_.boxOf(currentNode().value_or(kRoot))) paint(*box, colours().accentText);
    painter.setPen(colours().accentText);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(shrink.mapRect(sight) & area.adjusted(3, 3, -3, -3));
}

}  // namespace taxo::ui
