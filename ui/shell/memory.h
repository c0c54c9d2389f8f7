#pragma once

#include <QStringList>

#include "ui/session/selection.h"

class QWidget;

/// What the window remembers from one start to the next. It lives in the user's settings, not in projects.
namespace taxo::ui::memory {

/// Those that still exist, latest first.
QStringList recentProjects();
void addRecentProject(const QString& file);

Selection selectionIn(const Path& project);
void keepSelection(const Path& project, const Selection& selection);

/// The sizes of each splitter below `root` that has an object name.
void restoreLayout(QWidget& root);
void keepLayout(const QWidget& root);

}  // namespace taxo::ui::memory
