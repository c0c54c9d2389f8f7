#include "ui/theme/offer.h"

namespace taxo::ui {

void Offer::picture(QWidget* widget, const QString& title, Painter paint) {
    (new Offer(widget, title))->paint = std::move(paint);
}

void Offer::table(QAbstractItemView* view, const QString& title, Writer write) {
    auto* offer = new Offer(view, title);
    offer->isTable = true;
    offer->write = std::move(write);
}

}  // namespace taxo::ui
