#include "ui/tree/sunburst.h"

namespace taxo::ui {
namespace {

constexpr int kHeightForFourRings = 640;
constexpr double kLeastDegrees = 0.25;
constexpr double kHoleInRings = 0.65;

}  // namespace

Sunburst::Sunburst(Session& session) : TreeView(session) {
    setAccessibleName(tr("Sunburst"));
}

void Sunburst::centreOn(NodeIndex node) {
    if (!upToDate() || (node != kRoot && taxonomy().isLeaf(node))) return;
    centre_ = taxonomy().id(node);
    rebuild(false);
    update();
}

void Sunburst::reveal(NodeIndex node) {
    if (!placeOf(node) && node != centre()) centreOn(taxonomy().parent(node));
}

void Sunburst::rebuild(bool) {
    sectors_.clear();
    rings_ = 1;
    divide({centre(), 0, 0, 360});
}

void Sunburst::divide(const Sector& whole) {
    if (whole.ring == (height() < kHeightForFourRings ? 3 : 4)) return;
    const Census* census = session().figures().census().get();
    // Each node adds to its branch, so that empty branches keep a sliver.
    const auto size = [&](NodeIndex node) {
        return static_cast<double>((census ? census->inBranch[node] : 0) + taxonomy().branchEnd(node) - node);
    };
    double total = 0;
    for (const NodeIndex child : taxonomy().children(whole.node)) total += size(child);
    double from = whole.from;
    for (const NodeIndex child : taxonomy().children(whole.node)) {
        const Sector sector{child, whole.ring + 1, from, whole.span * size(child) / total};
        from += sector.span;
        if (sector.span < kLeastDegrees) continue;
        sectors_.push_back(sector);
        rings_ = std::max(rings_, sector.ring);
        divide(sector);
    }
}

QPointF Sunburst::middle() const {
    return {width() / 2.0, (height() - kLegendHeight) / 2.0 + 8};
}

double Sunburst::radiusOf(double ring) const {
    return (std::min(middle().x(), middle().y()) - 4) * (kHoleInRings + ring) / (kHoleInRings + rings_);
}

std::optional<NodeIndex> Sunburst::nodeAt(const QPointF& point) const {
    const QLineF ray(middle(), point);
    const double degrees = std::fmod(450 - ray.angle(), 360);
    for (const Sector& sector : sectors_)
        if (upToDate() && degrees >= sector.from && degrees < sector.from + sector.span &&
            ray.length() >= radiusOf(sector.ring - 1) && ray.length() < radiusOf(sector.ring))
            return sector.node;
    return std::nullopt;
}

std::optional<QPointF> Sunburst::placeOf(NodeIndex node) const {
    const auto sector = std::ranges::lower_bound(sectors_, node, {}, &Sector::node);
    if (sector == sectors_.end() || sector->node != node) return std::nullopt;
    return middle() +
           QLineF::fromPolar(radiusOf(sector->ring - 0.5), 90 - sector->from - sector->span / 2).p2();
}

QPainterPath Sunburst::outlineOf(const Sector& sector) const {
    const auto circle = [this](int ring) {
        const QPointF corner(radiusOf(ring), radiusOf(ring));
        return QRectF(middle() - corner, middle() + corner);
    };
    QPainterPath path;
    path.arcMoveTo(circle(sector.ring), 90 - sector.from);
    path.arcTo(circle(sector.ring), 90 - sector.from, -sector.span);
    path.arcTo(circle(sector.ring - 1), 90 - sector.from - sector.span, sector.span);
    path.closeSubpath();
    return path;
}

void Sunburst::paintName(QPainter& painter, const Sector& sector,
                         const std::optional<NodeValue>& value) const {
    const double depth = radiusOf(1) - radiusOf(0) - 6;
    const double breadth = std::min(qDegreesToRadians(sector.span), 1.0) * radiusOf(sector.ring - 0.6);
    const QFontMetrics metrics = painter.fontMetrics();
    if (breadth < metrics.height() - 3) return;
    // Along the ring where that gives more room than across it, and never upside down.
    const bool along = breadth > depth * 1.2;
    const double turn = std::fmod(sector.from + sector.span / 2 + (along ? 90 : 0), 180) - 90;
    const QSizeF room = along ? QSizeF(breadth - 6, depth) : QSizeF(depth, breadth);
    QString text =
        metrics.elidedText(oneLine(taxonomy().name(sector.node), 60), Qt::ElideRight, qRound(room.width()));
    if (value && room.height() > 2 * metrics.height()) text += '\n' + value->text;
    painter.save();
    painter.translate(*placeOf(sector.node));
    painter.rotate(turn);
    painter.setPen(textOn(fillOf(value)));
    painter.drawText(QRectF(-200, -30, 400, 60), Qt::AlignCenter, text);
    painter.restore();
}

void Sunburst::paintTree(QPainter& painter) {
    QFont font = fontOf(Type::Small);
    font.setPixelSize(11);
    painter.setFont(font);
    const auto current = currentNode();
    for (const Sector& sector : sectors_) {
        const auto value = colouring().value(sector.node);
        const QPainterPath outline = outlineOf(sector);
        const bool plain = !value || value->uncertain;
        painter.fillPath(outline, plain ? colours().soft : fillOf(value));
        if (value && value->uncertain) painter.fillPath(outline, hatching());
        if (sector.span > 1) painter.strokePath(outline, QPen(colours().canvas, 1.2));
        paintName(painter, sector, value);
    }
    for (const Sector& sector : sectors_)
        if (sector.node == current || sector.node == pointedNode())
            painter.strokePath(outlineOf(sector), QPen(colours().text, sector.node == current ? 2 : 1));

    const double hole = radiusOf(0);
    const QRectF inside(middle() - QPointF(hole, hole), QSizeF(2 * hole, 2 * hole));
    painter.setPen(centre() == kRoot ? colours().muted : colours().accentText);
    painter.drawText(inside.adjusted(4, 4, -4, -4), Qt::AlignCenter | Qt::TextWordWrap,
                     centre() == kRoot ? tr("All") : "↑\n" + oneLine(taxonomy().name(centre()), 30));
    if (const auto node = pointedNode() ? pointedNode() : current) {
        const auto value = colouring().value(*node);
        painter.setFont(fontOf(Type::Body));
        painter.setPen(colours().text);
        painter.drawText(
            QRectF(14, 6, std::max(120.0, middle().x() - radiusOf(rings_) * 0.8 - 20), 200), Qt::TextWordWrap,
            pathText(taxonomy(), *node) + (value ? "\n" + colouring().name + ": " + value->text : QString()));
    }
}

void Sunburst::mousePressEvent(QMouseEvent* event) {
    if (centre() != kRoot && QLineF(middle(), event->position()).length() < radiusOf(0))
        return centreOn(taxonomy().parent(centre()));
    TreeView::mousePressEvent(event);
}

void Sunburst::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto node = nodeAt(event->position());
    node ? centreOn(*node) : mousePressEvent(event);
}

void Sunburst::keyPressEvent(QKeyEvent* event) {
    const auto node = currentNode();
    if (!node || event->key() != Qt::Key_Space) return TreeView::keyPressEvent(event);
    centreOn(*node == centre() ? taxonomy().parent(*node) : *node);
}

}  // namespace taxo::ui
