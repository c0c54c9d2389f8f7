#pragma once

#include <QTextLayout>
#include <QWidget>

#include "core/base/text.h"

namespace taxo::ui {

/// A text as it was written, with a colour behind each token. A click or the arrow keys choose a token.
class TokenView : public QWidget {
    Q_OBJECT
public:
    struct Shade {
        double value = 0;  ///< As the model gave it.
        QColor colour;
    };

    TokenView();

    /// Shows the start of a long text, up to about `maxBytes`.
    void setText(std::string_view text, const std::vector<Token>& tokens, std::size_t maxBytes);
    /// One for each token, or none.
    void setShades(std::vector<Shade> shades);
    const std::vector<Shade>& shades() const { return shades_; }
    void setChosen(std::optional<int> token);
    QRectF areaOf(int token) const;

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

signals:
    void chosen(std::optional<int> token);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::optional<int> tokenAt(const QPointF& point) const;

    mutable QTextLayout lines_;
    mutable int laidOutWidth_ = -1;
    mutable int laidOutHeight_ = 0;
    double padding_ = 0;
    std::vector<std::pair<int, int>> spans_;  ///< Of the tokens that are shown, in UTF-16 units.
    std::vector<Shade> shades_;
    std::optional<int> chosen_;
};

}  // namespace taxo::ui
