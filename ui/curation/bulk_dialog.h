#pragma once

#include "ui/session/session.h"

class QWidget;

namespace taxo::ui {

using DocumentSource = std::function<std::vector<DocumentId>(const Project&)>;

/// Asks for one change to the labels of many documents, and previews it. `source` runs on another thread.
void openBulkDialog(Session& session, QWidget* parent, const QString& title, const DocumentSource& source);

}  // namespace taxo::ui
