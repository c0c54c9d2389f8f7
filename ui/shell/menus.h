#pragma once

#include <QMenuBar>

#include "ui/session/workbench.h"

namespace taxo::ui {

/// The menu bar. An open project's actions go between the window's own first and last ones.
class Menus {
public:
    explicit Menus(QMenuBar* bar);

    QMenu* operator[](Menu menu) const { return menus_[static_cast<int>(menu)]; }
    /// What is added to each menu from now on comes after the project's actions.
    void leaveRoom();
    /// The action leaves the menu when it is deleted.
    void insert(Menu menu, QAction* action);

private:
    std::array<QMenu*, 6> menus_{};
    std::array<QAction*, 6> room_{};
};

}  // namespace taxo::ui
