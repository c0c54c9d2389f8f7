#pragma once

#include "ui/plots/figure_table.h"
#include "ui/plots/lazy_panel.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// Every node that a held-out text is labelled or predicted with, as a table.
class NodesPanel : public LazyPanel {
    Q_OBJECT
public:
    explicit NodesPanel(Session& session);

private:
    void refresh() override;

    Session& session_;
    FigureTable* table_;
    std::shared_ptr<const Verdict> verdict_;
    NodeSet nodes_;
};

}  // namespace taxo::ui
