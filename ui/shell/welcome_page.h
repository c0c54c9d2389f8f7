#pragma once

#include "ui/theme/widgets.h"

namespace taxo::ui {

/// What the window shows without a project.
class WelcomePage : public QWidget {
    Q_OBJECT
public:
    WelcomePage();

signals:
    void demoWanted();
    void newProjectWanted();
    void browsingWanted();
    void projectChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeCard(const QString& title, const QString& purpose, Look look, void (WelcomePage::*signal)());

    Section* recent_;
};

}  // namespace taxo::ui
