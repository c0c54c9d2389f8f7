#pragma once

#include <QDoubleSpinBox>

#include "core/evaluation/precision_target.h"
#include "ui/plots/lazy_panel.h"
#include "ui/plots/plot.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// Whether confidences can be trusted, and the analyst's precision target with what it costs.
class ThresholdsPanel : public LazyPanel {
    Q_OBJECT
public:
    explicit ThresholdsPanel(Session& session);

private:
    struct Reading {
        Scope scope;
        Calibration calibration;
        TradeOff tradeOff;
        std::optional<double> saved;
    };

    void refresh() override;
    void showReliability();
    void preview();
    void showTradeOff();
    void save(const std::optional<TargetFit>& fit);

    Session& session_;
    Reader reader_;
    Reading reading_;
    std::optional<TargetFit> fit_;

    QDoubleSpinBox* target_;
    QPushButton* apply_;
    QPushButton* remove_;
    QLabel* state_;
    QLabel* outcome_;
    Segments* across_;
    Plot* reliability_;
    Plot* coverage_;
    Section* reliabilitySection_;
};

}  // namespace taxo::ui
