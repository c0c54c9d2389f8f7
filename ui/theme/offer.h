#pragma once

#include <QAbstractItemView>

#include <functional>

namespace taxo::ui {

/// Marks a widget as something that Project > Export view saves, for as long as the widget is visible.
class Offer : public QObject {
    Q_OBJECT
public:
    /// Draws into the widget's own rectangle.
    using Painter = std::function<void(QPainter&)>;
    using Writer = std::function<void(const QString& file)>;

    /// As PNG, SVG or PDF. A widget that paints through a pixmap, as plots do, brings its own painter.
    static void picture(QWidget* widget, const QString& title, Painter paint = {});
    /// As CSV or Excel, with the model's headings and texts. One whose rows are loaded by page brings its own
    /// writer.
    static void table(QAbstractItemView* view, const QString& title, Writer write = {});

    QWidget* widget() const { return static_cast<QWidget*>(parent()); }

    QString title;
    bool isTable = false;
    Painter paint;
    Writer write;

private:
    Offer(QWidget* widget, QString name) : QObject(widget), title(std::move(name)) {}
};

}  // namespace taxo::ui
