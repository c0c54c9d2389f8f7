#include "tests/window_support/window.h"

#include "core/base/error.h"

namespace taxo::test {
namespace {

/// The enabled one with the shortest text that starts so.
template <class Control, class Usable>
Control& closest(const QWidget& window, const QString& start, Usable usable) {
    Control* best = nullptr;
    for (Control* control : window.findChildren<Control*>())
        if (control->isEnabled() && usable(*control) && control->text().startsWith(start) &&
            (!best || control->text().size() < best->text().size()))
            best = control;
    if (!best) fail("No such button or menu entry is enabled: {}", start.toStdString());
    return *best;
}

}  // namespace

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
    closest<QAbstractButton>(*this, button, [](const QAbstractButton& found) {
        return found.isVisible();
    }).click();
    settle();
}

void Window::trigger(const QString& action) {
    closest<QAction>(*this, action, [](const QAction& found) { return !found.menu(); }).trigger();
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
