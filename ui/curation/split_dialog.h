#pragma once

#include "ui/session/session.h"

class QWidget;

namespace taxo::ui {

/// Asks for the parts of a node, and proposes one for each of its texts.
void openSplitDialog(Session& session, QWidget* parent, const QString& title, NodeId node);

}  // namespace taxo::ui
