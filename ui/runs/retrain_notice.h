#pragma once

#include <QTimer>

#include "core/evaluation/comparison.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// A card that floats over the workspaces for a while after each retraining: what it fixed and what it broke.
class RetrainNotice : public QWidget {
    Q_OBJECT
public:
    RetrainNotice(Session& session, QWidget* parent);

signals:
    void compareWanted(qlonglong after, qlonglong before);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow(Job* job);
    void announce(Comparison comparison);
    void place();

    Session& session_;
    Reader reader_;
    Comparison comparison_;
    QLabel* verdict_;
    QPushButton* fixed_;
    QPushButton* broken_;
    QTimer fade_;
};

}  // namespace taxo::ui
