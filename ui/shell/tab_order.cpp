#include "ui/shell/tab_order.h"

namespace taxo::ui {
namespace {

void collectLaidOut(const QLayout* layout, QWidgetList& widgets) {
    for (int index = 0; layout && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        if (item->widget()) widgets << item->widget();
        collectLaidOut(item->layout(), widgets);
    }
}

void collectVisible(QWidget& widget, QWidgetList& widgets) {
    widgets << &widget;
    QWidgetList laidOut;
    collectLaidOut(widget.layout(), laidOut);
    QWidgetList children = widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    std::ranges::sort(children, {}, [&](QWidget* child) {
        return std::tuple(laidOut.indexOf(child), child->y(), child->x());
    });
    for (QWidget* child : children)
        if (child->isVisible() && !child->isWindow()) collectVisible(*child, widgets);
}

}  // namespace

bool moveFocus(QWidget& root, bool forward) {
    QWidgetList widgets;
    collectVisible(root, widgets);
    if (!forward) std::ranges::reverse(widgets);
    const qsizetype from = widgets.indexOf(root.window()->focusWidget());
    for (qsizetype step = 1; step <= widgets.size(); ++step) {
        QWidget* next = widgets[(from + step) % widgets.size()];
        if (!next->isEnabled() || next->focusProxy() || !(next->focusPolicy() & Qt::TabFocus)) continue;
        next->setFocus(forward ? Qt::TabFocusReason : Qt::BacktabFocusReason);
        return true;
    }
    return false;
}

}  // namespace taxo::ui
