#pragma once

#include <string_view>

class QWidget;

namespace taxo::ui {

/// Opens a text of any length for reading, in a dialog that blocks nothing.
void openTextReader(QWidget* parent, std::string_view text);

}  // namespace taxo::ui
