#pragma once

#include "ui/evaluate/matrix_view.h"
#include "ui/plots/lazy_panel.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// The confusion matrix of the current run. It unfolds to show the selected node.
class MatrixPanel : public LazyPanel {
    Q_OBJECT
public:
    explicit MatrixPanel(Session& session);

private:
    void refresh() override;
    void take(ConfusionMatrix matrix);
    void toggle(int line);
    void reveal();

    Session& session_;
    Reader reader_;
    MatrixModel* model_;
    MatrixView* view_;
    Scope scope_;
    std::set<NodeId> unfolded_;
    std::optional<NodeId> wanted_;  ///< To bring into sight with the next matrix.
    bool revealing_ = false;        ///< And into the middle.
};

}  // namespace taxo::ui
