#pragma once

#include <QColor>
#include <QFont>
#include <QObject>

namespace taxo::ui {

struct Colours {
    QColor window;  ///< Behind the bars at the top and the bottom.
    QColor panel;
    QColor canvas;  ///< Behind the tree and the plots.
    QColor soft;    ///< A quiet fill on a panel.
    QColor text;
    QColor muted;
    QColor faint;
    QColor border;  ///< Around controls.
    QColor line;    ///< Between panels.
    QColor track;   ///< The empty part of a bar.
    QColor accent;
    QColor accentStrong;
    QColor accentText;
    QColor accentSoft;
    QColor onAccent;
    QColor warning;
    QColor warningBar;
    QColor warningLine;
    QColor warningSoft;
    QColor highlight;  ///< Behind the tokens that a model attends to.
};

/// Read it when painting: it changes with the appearance.
const Colours& colours();

/// Blue and orange only, which stay apart in each common kind of colour blindness.
enum class Scale {
    Amount,     ///< Pale to blue.
    Loss,       ///< Pale to orange.
    Diverging,  ///< Orange, through pale at 0.5, to blue.
};
QColor scaleColour(Scale scale, double position);
/// For the series of a plot, from the palette of Okabe and Ito.
QColor seriesColour(int index);
QColor blend(const QColor& from, const QColor& to, double share);
/// Dark or white, whichever reads better.
QColor textOn(const QColor& background);

enum class Type { Body, Strong, Small, Caption, Large, Figure, Title };
QFont fontOf(Type type);

enum class Appearance { System, Light, Dark };

/// Styles the whole application from its first use on.
class Theme : public QObject {
    Q_OBJECT
public:
    static Theme& instance();

    Appearance appearance() const { return appearance_; }
    /// Remembered for the next start.
    void setAppearance(Appearance appearance);
    bool isDark() const {
        return appearance_ == Appearance::System ? systemIsDark_ : appearance_ == Appearance::Dark;
    }

signals:
    /// Widgets repaint by themselves. This is for those that keep colours, such as plots.
    void changed();

private:
    Theme();
    void apply();

    Appearance appearance_;
    bool systemIsDark_;
};

}  // namespace taxo::ui
