#include "ui/shell/memory.h"

#include "core/base/hash.h"
#include "ui/session/connections.h"
#include "ui/theme/wording.h"

namespace taxo::ui::memory {
namespace {

constexpr int kRecentProjects = 8;

QString selectionKey(const Path& project) {
    return "selection/" + QString::number(stableHash(project.string()), 16);
}

QList<QSplitter*> namedSplitters(const QWidget& root) {
    return root.findChildren<QSplitter*>(QRegularExpression("."));
}

}  // namespace

QStringList recentProjects() {
    QStringList files = QSettings().value("recent").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void addRecentProject(const QString& file) {
    QSettings settings;
    QStringList files = settings.value("recent").toStringList();
    files.removeAll(file);
    files.prepend(file);
    while (files.size() > kRecentProjects) settings.remove(selectionKey(pathOf(files.takeLast())));
    settings.setValue("recent", files);
}

Selection selectionIn(const Path& project) {
    Selection selection;
    failureOf(
        [&] { selection = Json::parse(QSettings().value(selectionKey(project)).toString().toStdString()); });
    return selection;
}

void keepSelection(const Path& project, const Selection& selection) {
    QSettings().setValue(selectionKey(project), qs(toLine(selection)));
}

void restoreLayout(QWidget& root) {
    const QSettings settings;
    for (QSplitter* splitter : namedSplitters(root))
        splitter->restoreState(settings.value("layout/" + splitter->objectName()).toByteArray());
}

void keepLayout(const QWidget& root) {
    QSettings settings;
    for (const QSplitter* splitter : namedSplitters(root))
        settings.setValue("layout/" + splitter->objectName(), splitter->saveState());
}

}  // namespace taxo::ui::memory
