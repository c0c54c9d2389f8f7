#pragma once

class QWidget;

namespace taxo::ui {

/// Moves the focus on to the next or the previous control below `root`, in the order of the page. Qt's own
/// order is that of construction, and it skips parts where a panel passes its focus on to a child.
bool moveFocus(QWidget& root, bool forward);

}  // namespace taxo::ui
