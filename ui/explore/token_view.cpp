#include "ui/explore/token_view.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kShortTextBytes = 90;

}  // namespace

TokenView::TokenView() {
    setAccessibleName(tr("Tokens"));
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
    lines_.setCacheEnabled(true);
}

void TokenView::setText(std::string_view text, const std::vector<Token>& tokens, std::size_t maxBytes) {
    QString shown;
    std::size_t read = 0;
    spans_.clear();
    for (const Token& token : tokens) {
        if (token.end > std::min(maxBytes, text.size()) || token.begin < read) break;
        shown += qs(text.substr(read, token.begin - read));
        const int begin = static_cast<int>(shown.size());
        shown += qs(text.substr(token.begin, token.end - token.begin));
        spans_.emplace_back(begin, shown.size());
        read = token.end;
    }
    while (maxBytes < text.size() && (text[maxBytes] & 0xC0) == 0x80) ++maxBytes;
    shown += qs(text.substr(read, maxBytes - read)) + (maxBytes < text.size() ? "…" : "");
    for (QChar& character : shown)
        if (character.isSpace()) character = ' ';

    const bool isShort = text.size() <= kShortTextBytes;
    padding_ = isShort ? 6 : 2;
    QFont font = fontOf(isShort ? Type::Large : Type::Body);
    font.setWordSpacing(2 * padding_ - 1);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setTextDirection(shown.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
    lines_.setTextOption(option);
    lines_.setFont(font);
    lines_.setText(shown);
    laidOutWidth_ = -1;
    setAccessibleDescription(shown);
    updateGeometry();
    update();
}

void TokenView::setShades(std::vector<Shade> shades) {
    shades_ = std::move(shades);
    update();
}

void TokenView::setChosen(std::optional<int> token) {
    chosen_ = token;
    update();
}

int TokenView::heightForWidth(int width) const {
    if (std::exchange(laidOutWidth_, width) == width) return laidOutHeight_;
    double top = padding_;
    lines_.beginLayout();
    for (QTextLine line = lines_.createLine(); line.isValid(); line = lines_.createLine()) {
        line.setLineWidth(std::max(20.0, width - 2 * padding_ - 2));
        line.setPosition({padding_ + 1, top});
        top += line.height() + 2 * padding_ + 1;
    }
    lines_.endLayout();
    return laidOutHeight_ = qCeil(top - padding_);
}

QRectF TokenView::areaOf(int token) const {
    heightForWidth(width());
    const auto [begin, end] = spans_[token];
    const QTextLine line = lines_.lineForTextPosition(begin);
    // Cursor positions are ambiguous where the direction of writing changes, and glyphs are not.
    QRectF glyphs;
    for (const QGlyphRun& run : line.glyphRuns(begin, end - begin)) glyphs |= run.boundingRect();
    // Beside punctuation, or in a script without spaces, there is no room for padding.
    const QString text = lines_.text();
    const double before = begin == 0 || text[begin - 1] == ' ' ? padding_ : 0;
    const double after = end == text.size() || text[end] == ' ' ? padding_ : 0;
    const bool backwards = QStringView(text).sliced(begin, end - begin).isRightToLeft();
    const QRectF ink(glyphs.x(), line.y(), glyphs.width(), line.height());
    return ink.adjusted(backwards ? -after : -before, 1 - padding_, backwards ? before : after, padding_ - 1);
}

std::optional<int> TokenView::tokenAt(const QPointF& point) const {
    for (int token = 0; token < std::ssize(spans_); ++token)
        if (areaOf(token).contains(point)) return token;
    return std::nullopt;
}

void TokenView::paintEvent(QPaintEvent* event) {
    heightForWidth(width());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int token = 0; token < std::min(std::ssize(spans_), std::ssize(shades_)); ++token) {
        const QTextLine line = lines_.lineForTextPosition(spans_[token].first);
        if (!line.rect().adjusted(-9, -9, 9, 9).intersects(event->rect())) continue;
        const bool pointed = token == chosen_ || (hasFocus() && !chosen_ && token == 0);
        painter.setPen(pointed ? QPen(colours().accentText, 1.5, chosen_ ? Qt::SolidLine : Qt::DotLine)
                               : Qt::NoPen);
        painter.setBrush(shades_[token].colour);
        painter.drawRoundedRect(areaOf(token), padding_ - 1, padding_ - 1);
    }
    painter.setPen(colours().text);
    lines_.draw(&painter, {}, {}, event->rect());
}

bool TokenView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto token = tokenAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        token && *token < std::ssize(shades_) ? QString::number(shades_[*token].value, 'f', 2) : QString(),
        this);
    return true;
}

void TokenView::mouseReleaseEvent(QMouseEvent* event) {
    const auto token = tokenAt(event->position());
    emit chosen(token == chosen_ ? std::nullopt : token);
}

void TokenView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape && chosen_) return emit chosen(std::nullopt);
    if (spans_.empty() || (key != Qt::Key_Left && key != Qt::Key_Right)) return QWidget::keyPressEvent(event);
    emit chosen(chosen_ ? std::clamp<int>(*chosen_ + (key == Qt::Key_Right ? 1 : -1), 0, spans_.size() - 1)
                        : 0);
}

}  // namespace taxo::ui
