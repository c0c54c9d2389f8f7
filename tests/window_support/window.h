#pragma once

#include <QAbstractButton>

#include "ui/shell/main_window.h"

namespace taxo::test {

/// The real window, shown and active, with settings of its own. A test's folder links test_window_support.
class Window : public ui::MainWindow {
public:
    enum class Settings { Fresh, Kept };

    /// Opens the project, if one is named, and settles.
    explicit Window(const Path& project = {}, Settings settings = Settings::Fresh);

    /// Waits until no edit, query, question to the model or job is left. Throws after `seconds`.
    void settle(int seconds = 120);

    /// The visible widget with this accessible name, or any of its type without one. Throws if there is none.
    template <class Widget = QWidget>
    Widget& find(const QString& name = {}) const {
        return static_cast<Widget&>(
            findWidget(name, [](QWidget* widget) { return dynamic_cast<Widget*>(widget) != nullptr; }));
    }
    /// Both take the start of a button's or menu entry's text, and settle afterwards.
    void click(const QString& button);
    void trigger(const QString& action);

    /// Writes NAME.png into the folder that TAXOSCOPE_SCREENSHOTS names, if it is set.
    void screenshot(const QString& name);

private:
    struct Forget {
        explicit Forget(Settings settings);
    };
    Window(const Path& project, Forget);
    QWidget& findWidget(const QString& name, const std::function<bool(QWidget*)>& fits) const;
};

}  // namespace taxo::test
