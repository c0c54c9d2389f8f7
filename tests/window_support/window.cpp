#include "tests/window_support/window.h"

#include "core/base/error.h"

namespace taxo::test {

Window::Forget::Forget(Settings settings) {
    QCoreApplication::setOrganizationName("taxoscope");
    if (settings == Settings::Fresh) QSettings().clear();
}

Window::Window(const Path& project, Settings settings) : Window(project, Forget(settings)) {}

Window::Window(const Path& project, Forget) {
    resize(1440, 900);
    if (!project.empty() && !openProject(project)) fail("{}", warning().toStdString());
    show();
    activateWindow();
    if (!QTest::qWaitForWindowActive(this)) fail("The window didn't become active.");
    settle();
}

void Window::settle(int seconds) {
    // Twice in a row, since an answer may start a timer that asks the next question.
    const QDeadlineTimer deadline(seconds * 1000LL);
    for (int calm = 0; calm < 2; calm = session() && session()->busy() ? 0 : calm + 1) {
        if (deadline.hasExpired()) fail("The window was still busy after {} s.", seconds);
        QTest::qWait(2);
    }
}

QWidget& Window::findWidget(const QString& name, const std::function<bool(QWidget*)>& fits) const {
    for (QWidget* widget : findChildren<QWidget*>())
        if (widget->isVisible() && (name.isEmpty() || widget->accessibleName() == name) && fits(widget))
            return *widget;
    fail("No such widget is visible: {}", name.toStdString());
}

void Window::click(const QString& button) {
    const auto fits = [&](QWidget* widget) {
        const auto* candidate = qobject_cast<QAbstractButton*>(widget);
        return candidate && candidate->isEnabled() && candidate->text().startsWith(button);
    };
    if (std::ranges::none_of(findChildren<QWidget*>(),
                             [&](QWidget* widget) { return widget->isVisible() && fits(widget); }))
        fail("No such button is enabled: {}", button.toStdString());
    static_cast<QAbstractButton&>(findWidget({}, fits)).click();
    settle();
}

void Window::trigger(const QString& action) {
    QAction* best = nullptr;
    for (QAction* candidate : findChildren<QAction*>())
        if (candidate->isEnabled() && !candidate->menu() && candidate->text().startsWith(action) &&
            (!best || candidate->text().size() < best->text().size()))
            best = candidate;
    if (!best) fail("No such menu entry is enabled: {}", action.toStdString());
    best->trigger();
    settle();
}

void Window::screenshot(const QString& name) {
    const QString folder = qEnvironmentVariable("TAXOSCOPE_SCREENSHOTS");
    if (folder.isEmpty()) return;
    QTest::qWait(1000);
    QDir().mkpath(folder);
    grab().save(folder + '/' + name + ".png");
}

}  // namespace taxo::test
