#pragma once

#include <QFileDialog>
#include <QLineEdit>

#include "tests/window_support/window.h"

namespace taxo::test {

/// Types the file into the dialog that is open, accepts it and settles.
inline void answerFileDialog(Window& window, const Path& file) {
    auto& dialog = window.find<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(file.string()));
    static_cast<QDialog&>(dialog).accept();
    window.settle();
}

}  // namespace taxo::test
