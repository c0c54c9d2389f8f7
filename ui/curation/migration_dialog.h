#pragma once

#include "ui/session/session.h"

class QWidget;

namespace taxo::ui {

/// Asks for the file of a new version of the taxonomy, and opens the dialog on it.
void chooseMigration(Session& session, QWidget* parent);

/// Shows what the new version would change, and lets the user turn down each guess.
void openMigrationDialog(Session& session, QWidget* parent, const Path& file);

}  // namespace taxo::ui
