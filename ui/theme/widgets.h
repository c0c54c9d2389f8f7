#pragma once

#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>

#include "ui/theme/theme.h"

namespace taxo::ui {

enum class Tone { Plain, Muted, Warning };
/// Shows its text as it is, never as markup. Use it for every label.
QLabel* makeLabel(const QString& text = {}, Type type = Type::Body, Tone tone = Tone::Plain);
/// The same, wrapped at word ends.
QLabel* makeParagraph(const QString& text = {}, Type type = Type::Body, Tone tone = Tone::Plain);
/// Fills the splitter. Its name is its key in the saved layout. With `stretching`, only that part grows with
/// the window.
QSplitter* divide(QSplitter* splitter, const QString& name, const QList<QWidget*>& parts,
                  const QList<int>& sizes, std::optional<int> stretching = {});

void setTone(QLabel* label, Tone tone);

enum class Look { Plain, Primary, Chip, Link, Tab, Segment };
/// Pass a user's text through literal().
QPushButton* makeButton(const QString& text, Look look = Look::Plain);

enum class Surface { Panel, Canvas, Top, Line, Card, Soft, Notice, Segments };
void setSurface(QWidget* widget, Surface surface);
QWidget* makeDivider();

/// The layout of `parent` where there is one. A null among the widgets is a stretch.
QVBoxLayout* makeColumn(QWidget* parent, std::initializer_list<QWidget*> widgets = {}, int margin = 0,
                        int spacing = 8);
QHBoxLayout* makeRow(QWidget* parent, std::initializer_list<QWidget*> widgets = {}, int margin = 0,
                     int spacing = 8);
/// Removes everything from the layout, and deletes it once the running event is over.
void clearLayout(QLayout* layout);

/// Gives a table the look of the others: whole rows, no grid, quiet headings.
void styleTable(QTableView* table, const QString& accessibleName);

/// One line that ends in an ellipsis instead of widening its panel.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Type type = Type::Body, Tone tone = Tone::Plain);
    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// A small heading in capitals above its content.
class Section : public QWidget {
public:
    explicit Section(const QString& title, std::initializer_list<QWidget*> content = {});
    void setTitle(const QString& title);
    QVBoxLayout* body() const { return body_; }

private:
    ElidedLabel* title_;
    QVBoxLayout* body_;
};

/// A choice among a few, side by side: Tree | Sunburst.
class Segments : public QWidget {
    Q_OBJECT
public:
    explicit Segments(const QStringList& choices);
    int current() const { return buttons_.checkedId(); }
    void setCurrent(int choice) { buttons_.button(choice)->setChecked(true); }

signals:
    void changed(int choice);

private:
    QButtonGroup buttons_;
};

/// Large numbers side by side, each above its name.
class FigureRow : public QWidget {
public:
    struct Figure {
        QString value;
        QString name;
        QString tip;
    };
    FigureRow();
    void setFigures(const std::vector<Figure>& figures);
};

/// What an empty panel shows: why it is empty, and the next thing to do.
class EmptyState : public QWidget {
    Q_OBJECT
public:
    explicit EmptyState(const QString& title = {}, const QString& advice = {}, const QString& action = {});
    void setMessage(const QString& title, const QString& advice, const QString& action = {});

signals:
    void triggered();

private:
    QLabel* title_;
    QLabel* advice_;
    QPushButton* button_;
};

}  // namespace taxo::ui
