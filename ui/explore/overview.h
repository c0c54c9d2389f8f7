#pragma once

#include "ui/explore/focus_section.h"

namespace taxo::ui {

/// What the inspector shows while nothing is selected: how the model does, and what to try.
class Overview : public FocusSection {
    Q_OBJECT
public:
    explicit Overview(Session& session);

private:
    bool refresh() override;

    FigureRow* figures_;
    QLabel* advice_;
    QPushButton* errors_;
};

}  // namespace taxo::ui
