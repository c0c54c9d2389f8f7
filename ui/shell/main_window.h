#pragma once

#include <QLabel>
#include <QMainWindow>
#include <QStackedWidget>

#include "ui/shell/menus.h"

namespace taxo::ui {

class ProjectView;

/// The welcome page, or one open project.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    MainWindow();
    ~MainWindow() override;

    /// On a failure the window says why, and keeps what it had open.
    bool openProject(const Path& file);
    /// The one that was open when the window was last closed, if any.
    void reopenProject();
    void openDemo();
    void closeProject();

    /// Both are null without a project.
    Session* session() const { return session_.get(); }
    Workbench* workbench() const;
    /// The failure that is in sight, if any.
    QString warning() const;

protected:
    bool focusNextPrevChild(bool next) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeNotice();
    void warn(const QString& message);
    void addProjectActions();
    void addLastActions();
    void browse();
    void startProject(const QStringList& files);
    bool mayStopJobs();

    Menus menus_;
    QStackedWidget* pages_;
    QLabel* warning_ = nullptr;
    std::unique_ptr<Session> session_;
    ProjectView* view_ = nullptr;
};

}  // namespace taxo::ui
