#pragma once

#include <QVBoxLayout>

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The worker's running and waiting jobs, each with its progress and Cancel.
class QueuePanel : public QWidget {
    Q_OBJECT
public:
    explicit QueuePanel(Session& session);

private:
    void add(Job* job);
    void cancelAll();
    void showCount();

    Session& session_;
    QVBoxLayout* rows_;
    QLabel* idle_;
    QPushButton* cancelAll_;
};

}  // namespace taxo::ui
