#pragma once

#include <QProgressBar>
#include <QStatusBar>

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The project's size, passing messages, and the running job with its progress and Cancel.
class StatusStrip : public QStatusBar {
    Q_OBJECT
public:
    explicit StatusStrip(Session& session);

private:
    void showProject();
    void showJob();
    Job* shownJob() const;

    Session& session_;
    QLabel* project_;
    QLabel* message_;
    QLabel* job_;
    QProgressBar* progress_;
    QPushButton* cancel_;
    QTimer fade_;
};

}  // namespace taxo::ui
