#pragma once

#include "core/evaluation/curves.h"
#include "core/evaluation/losses.h"
#include "ui/plots/lazy_panel.h"
#include "ui/plots/plot.h"
#include "ui/session/session.h"
#include "ui/theme/bar_list.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// How the current run does on the node in focus: its precision and recall, what it is confused with, and its
/// precision-recall curve. It follows the session by itself, and hides without a node.
class NodeSection : public LazyPanel {
    Q_OBJECT
public:
    explicit NodeSection(Session& session);

private:
    struct Details {
        std::vector<Loss> confusions;
        std::vector<ThresholdPoint> curve;
    };

    void follow();
    void refresh() override;
    void showFigures(NodeIndex node, const NodeFigures* figures);
    void showCounts(NodeIndex node, const Tally& texts);
    void showConfusions(NodeIndex node, std::vector<Loss> confusions);
    void showCurve(const Tally& now, const std::vector<ThresholdPoint>& curve);

    Session& session_;
    Reader reader_;
    std::shared_ptr<const Verdict> verdict_;
    std::optional<NodeIndex> node_;
    std::vector<Loss> losses_;

    FigureRow* figures_;
    QHBoxLayout* counts_;
    QLabel* note_;
    BarList* confusions_;
    Plot* curve_;
    Section* top_;
    Section* confusionSection_;
    Section* curveSection_;
};

}  // namespace taxo::ui
