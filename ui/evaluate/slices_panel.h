#pragma once

#include <QVBoxLayout>

#include "core/evaluation/slices.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// The metrics by depth, by frequent and rare nodes, by text length and by each metadata column.
class SlicesPanel : public QWidget {
    Q_OBJECT
public:
    explicit SlicesPanel(Session& session);

    void setSlicings(const Scope& scope, const Slicings& slicings);

private:
    Session& session_;
    QVBoxLayout* tables_;
};

}  // namespace taxo::ui
