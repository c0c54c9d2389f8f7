#pragma once

#include <QCheckBox>
#include <QStackedWidget>

#include "ui/review/desk.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The active queue's rows, under its purpose and what can be done to many of them at once.
class QueueTable : public QWidget {
    Q_OBJECT
public:
    explicit QueueTable(Desk& desk);

    /// The selected rows' documents, or all that wait if at most one is selected.
    ReviewQueue chosenItems() const;
    void proposeAcceptingAll();
    void proposeAcceptingSure();

private:
    void showState();
    void followSelection();

    Desk& desk_;
    QTableView* table_ = new QTableView;
    ElidedLabel* purpose_ = new ElidedLabel(Type::Body, Tone::Muted);
    QPushButton* acceptAll_ = makeButton({});
    EmptyState* empty_ = new EmptyState;
    QStackedWidget* stack_ = new QStackedWidget;
};

}  // namespace taxo::ui
