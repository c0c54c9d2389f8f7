#pragma once

#include <QFormLayout>

#include "ui/plots/lazy_panel.h"
#include "ui/plots/training_curves.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// A run's curves and settings. The curves grow while it trains.
class RunDetails : public LazyPanel {
    Q_OBJECT
public:
    explicit RunDetails(Session& session);

    void setRun(std::optional<RunId> run);

private:
    void refresh() override;
    void showSettings(const Run& run, const EditsSince& unseen);

    Session& session_;
    Reader reader_;
    std::optional<RunId> run_;
    TrainingCurves* curves_;
    EmptyState* noCurves_;
    Section* settings_;
};

}  // namespace taxo::ui
