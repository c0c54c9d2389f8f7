#pragma once

#include <QTreeWidget>

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// Every step with who, when and why, beside what the chosen step changed.
class HistoryView : public QWidget {
    Q_OBJECT
public:
    explicit HistoryView(Session& session);

private:
    std::optional<StepId> chosenStep() const;
    void showChanges();
    void revertChosen();

    Session& session_;
    Reader reader_;
    QTableView* steps_ = new QTableView;
    QTreeWidget* changes_;
    QPushButton* revert_;
};

}  // namespace taxo::ui
