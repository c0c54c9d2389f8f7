#include "ui/shell/menus.h"

namespace taxo::ui {

Menus::Menus(QMenuBar* bar)
    : menus_{bar->addMenu(QMenu::tr("&Project")),  bar->addMenu(QMenu::tr("&Edit")),
             bar->addMenu(QMenu::tr("&Taxonomy")), bar->addMenu(QMenu::tr("&Model")),
             bar->addMenu(QMenu::tr("&View")),     bar->addMenu(QMenu::tr("&Help"))} {}

void Menus::leaveRoom() {
    std::ranges::transform(menus_, room_.begin(), &QMenu::addSeparator);
}

void Menus::insert(Menu menu, QAction* action) {
    (*this)[menu]->insertAction(room_[static_cast<int>(menu)], action);
}

}  // namespace taxo::ui
