#pragma once

#include <QStackedWidget>

#include "ui/shell/menus.h"

namespace taxo::ui {

class TopBar;

/// Everything that the window shows of one open project.
class ProjectView : public QWidget, public Workbench {
    Q_OBJECT
public:
    ProjectView(Session& session, Menus& menus);

    Session& session() override { return session_; }
    QWidget* widget() override { return this; }
    void addWorkspace(Workspace workspace, QWidget* page) override;
    void setBadge(Workspace workspace, std::int64_t count) override;
    QAction* addAction(Menu menu, const QString& text, const QKeySequence& shortcut,
                       std::function<void()> trigger) override;
    void addSeparator(Menu menu) override;
    void setImporter(std::function<void(const QStringList&)> import) override {
        importer_ = std::move(import);
    }
    void importFiles(const QStringList& files) override;

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    void addHistoryActions();
    void showWorkspace();

    Session& session_;
    Menus& menus_;
    TopBar* topBar_ = nullptr;
    QStackedWidget* pages_;
    std::map<Workspace, QWidget*> workspaces_;
    std::function<void(const QStringList&)> importer_;
};

}  // namespace taxo::ui
