#pragma once

#include <QKeySequence>

#include "ui/session/session.h"

class QAction;
class QWidget;

namespace taxo::ui {

enum class Menu { Project, Edit, Taxonomy, Model, View, Help };

/// What a part of the program may add to the window of an open project. ui/shell/wiring.cpp lists the parts.
/// Everything that is added goes when the project is closed, and before its Session does.
class Workbench {
public:
    virtual ~Workbench() = default;

    virtual Session& session() = 0;
    /// The parent for dialogs and helper objects.
    virtual QWidget* widget() = 0;

    virtual void addWorkspace(Workspace workspace, QWidget* page) = 0;
    /// A count beside the workspace's name. 0 shows none.
    virtual void setBadge(Workspace workspace, std::int64_t count) = 0;
    /// A menu entry, which the command palette finds too. Its shortcut works in the whole window, for as
    /// long as the action is enabled, except that a text box keeps the keys that it types.
    virtual QAction* addAction(Menu menu, const QString& text, const QKeySequence& shortcut,
                               std::function<void()> trigger) = 0;
    virtual void addSeparator(Menu menu) = 0;
    /// What empty panels and new projects offer, and what takes files that are dropped on the window.
    virtual void setImporter(std::function<void(const QStringList& files)> import) = 0;
    /// Without files, the importer asks for some.
    virtual void importFiles(const QStringList& files) = 0;
};

}  // namespace taxo::ui
