#pragma once

#include <QButtonGroup>
#include <QComboBox>
#include <QLineEdit>

#include "ui/session/workbench.h"

namespace taxo::ui {

/// The workspaces' tabs, Back and Forward, the text to try, the current run and Train.
class TopBar : public QWidget {
    Q_OBJECT
public:
    explicit TopBar(Workbench& bench);

    void enable(Workspace workspace);
    void setBadge(Workspace workspace, std::int64_t count);

private:
    static QString nameOf(Workspace workspace);
    QWidget* makeTab(Workspace workspace);
    QWidget* makeStep(int by, const QString& name, const QString& arrow, const QKeySequence& shortcut);
    void setUpText();
    void showText();
    void setUpRuns();
    void listRuns();
    QWidget* makeTrainButtons();

    Workbench& bench_;
    Session& session_;
    QButtonGroup tabs_;
    QLineEdit* text_;
    QComboBox* runs_;
};

}  // namespace taxo::ui
