#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace taxo::ui {

using FileTaker = std::function<void(const QString& file)>;

/// Both return at once, start in the folder that was used last, and call `take` unless they are cancelled.
void askToOpen(QWidget* parent, const QString& title, const QString& filters, const FileTaker& take);
/// A name without an extension gets the first one of the chosen filter.
void askToSave(QWidget* parent, const QString& title, const QString& name, const QString& filters,
               const FileTaker& take);

}  // namespace taxo::ui
