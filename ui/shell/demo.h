#pragma once

#include "ui/session/session.h"

namespace taxo::ui {

/// The user's own copy of the demo, which keeps their edits. It is created empty if need be.
Path demoProject();
/// Fills the open demo if it is empty, trains if it has no model, and selects a text that shows off the tree.
void startDemo(Session& session);

}  // namespace taxo::ui
