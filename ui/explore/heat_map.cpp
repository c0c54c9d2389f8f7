#include "ui/explore/heat_map.h"

#include "ui/explore/text_sections.h"
#include "ui/theme/offer.h"

namespace taxo::ui {
namespace {

constexpr int kRowHeight = 21;
constexpr int kLongestHead = 64;
constexpr double kSlant = 50;
constexpr std::size_t kNodes = 8;
constexpr std::size_t kTokens = 6;

}  // namespace

HeatMap::HeatMap() {
    setAccessibleName(tr("Nodes by tokens"));
    setFont(fontOf(Type::Small));
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    Offer::picture(this, tr("Nodes by tokens"));
}

void HeatMap::setContent(QStringList columns, std::vector<Row> rows, int chosenColumn) {
    columns_ = std::move(columns);
    rows_ = std::move(rows);
    chosenColumn_ = chosenColumn;
    int longest = 0;
    for (const QString& column : columns_)
        longest = std::max(longest, fontMetrics().horizontalAdvance(column));
    headHeight_ = qRound(std::min(longest, kLongestHead) * std::sin(qDegreesToRadians(kSlant))) + 14;
    setFixedHeight(headHeight_ + kRowHeight * static_cast<int>(rows_.size()));
    pointAt(pointedRow_, pointedColumn_);
}

void HeatMap::pointAt(int row, int column) {
    if (rows_.empty()) return;
    pointedRow_ = std::clamp<int>(row, 0, rows_.size() - 1);
    pointedColumn_ = std::clamp<int>(column, -1, columns_.size() - 1);
    const Row& pointed = rows_[pointedRow_];
    setAccessibleDescription(pointedColumn_ < 0 ? pointed.name
                                                : tr("%1, “%2”: %3")
                                                      .arg(pointed.name, columns_[pointedColumn_],
                                                           pointed.cells[pointedColumn_].text));
    update();
}

QRectF HeatMap::cellArea(int row, int column) const {
    constexpr double kRoomForLastHead = 14;
    const double cell = std::min(44.0, width() * 0.6 / static_cast<double>(columns_.size()));
    const double names =
        std::min(width() * 0.55, width() - kRoomForLastHead - cell * static_cast<double>(columns_.size()));
    const double top = headHeight_ + row * kRowHeight;
    return column < 0 ? QRectF(0, top, names - 4, kRowHeight)
                      : QRectF(names + column * cell, top, cell, kRowHeight);
}

void HeatMap::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int column = 0; column < columns_.size(); ++column) {
        const QPointF foot(cellArea(0, column).center().x() - 3, headHeight_ - 3);
        const double room =
            std::min<double>(kLongestHead + 2, (width() - foot.x()) / std::cos(qDegreesToRadians(kSlant)));
        painter.save();
        painter.translate(foot);
        painter.rotate(-kSlant);
        painter.setPen(column == chosenColumn_ ? colours().accentText : colours().muted);
        painter.drawText(QPointF(0, 2),
                         fontMetrics().elidedText(columns_[column], Qt::ElideRight, qRound(room)));
        painter.restore();
    }
    QFont figures = font();
    figures.setPixelSize(10);
    for (int row = 0; row < std::ssize(rows_); ++row) {
        const QRectF name = cellArea(row, -1);
        painter.setFont(font());
        painter.setPen(rows_[row].chosen ? colours().accentText : colours().text);
        painter.drawText(name, Qt::AlignVCenter,
                         fontMetrics().elidedText(rows_[row].name, Qt::ElideRight, qRound(name.width())));
        painter.setFont(figures);
        for (int column = 0; column < columns_.size(); ++column) {
            const Cell& cell = rows_[row].cells[column];
            const QRectF area = cellArea(row, column).adjusted(0.5, 0.5, -0.5, -0.5);
            painter.setPen(colours().soft);
            painter.setBrush(cell.colour);
            painter.drawRoundedRect(area, 3, 3);
            painter.setPen(colours().text);
            painter.drawText(area, Qt::AlignCenter, cell.text);
        }
    }
    if (!hasFocus()) return;
    painter.setPen(QPen(colours().accentText, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(cellArea(pointedRow_, pointedColumn_).adjusted(0.75, 0.75, -0.75, -0.75), 3, 3);
}

void HeatMap::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (!rows_.empty() && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space))
        return emit opened(pointedRow_, pointedColumn_);
    if (key < Qt::Key_Left || key > Qt::Key_Down) return QWidget::keyPressEvent(event);
    pointAt(pointedRow_ + (key == Qt::Key_Down) - (key == Qt::Key_Up),
            pointedColumn_ + (key == Qt::Key_Right) - (key == Qt::Key_Left));
}

void HeatMap::mouseReleaseEvent(QMouseEvent* event) {
    for (int row = 0; row < std::ssize(rows_); ++row)
        for (int column = -1; column < columns_.size(); ++column)
            if (cellArea(row, column).contains(event->position())) return emit opened(row, column);
}

HeatSection::HeatSection(Session& session) : FocusSection(session, {}), map_(new HeatMap) {
    body()->addWidget(map_);
    connect(map_, &HeatMap::opened, this, [this, &session](int row, int column) {
        Selection selection = session.selection();
        selection.node = nodes_[row];
        selection.token = column < 0 ? std::nullopt : std::optional(tokens_[column]);
        session.select(selection);
    });
}

bool HeatSection::refresh() {
    const auto& explanation = focus().explanation();
    if (!explanation) return awaited();
    std::vector<const NodeExplanation*> nodes;
    for (const NodeExplanation& node : explanation->nodes)
        if (nodes.size() < kNodes || &node == explained()) nodes.push_back(&node);
    if (nodes.empty() || explanation->tokens.empty()) return false;
    std::ranges::sort(nodes, {}, &NodeExplanation::node);

    std::vector<double> peaks(explanation->tokens.size());
    for (const NodeExplanation* node : nodes) {
        const auto& values = TokenWeights::of(*node).values;
        if (values.size() != peaks.size()) return false;
        for (std::size_t token = 0; token < peaks.size(); ++token)
            peaks[token] = std::max<double>(peaks[token], std::abs(values[token]));
    }
    tokens_ = strongestTokens(peaks, kTokens);
    const double largest = std::max(peaks[tokens_.front()], 1e-6);
    std::ranges::sort(tokens_);

    QStringList columns;
    for (const int token : tokens_) columns << oneLine(explanation->tokens[token].text, 30);
    std::vector<HeatMap::Row> rows;
    nodes_.clear();
    for (const NodeExplanation* node : nodes) {
        const auto weights = TokenWeights::of(*node);
        nodes_.push_back(session().taxonomy().id(node->node));
        rows.push_back({oneLine(session().taxonomy().name(node->node)), {}, node == explained()});
        for (const int token : tokens_) {
            const double weight = weights.values[token];
            rows.back().cells.push_back({weights.isAttention
                                             ? probabilityText(weight)
                                             : signedText(weight, std::abs(weight) < 9.95 ? 1 : 0),
                                         weights.colourOf(weight, largest)});
        }
    }
    setTitle(TokenWeights::of(*nodes.front()).isAttention ? tr("Attention · nodes by tokens")
                                                          : tr("Evidence · nodes by tokens"));
    const auto chosen = std::ranges::find(tokens_, session().selection().token.value_or(-1));
    map_->setContent(std::move(columns), std::move(rows), static_cast<int>(chosen - tokens_.begin()));
    return true;
}

}  // namespace taxo::ui
