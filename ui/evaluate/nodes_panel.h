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
    void list(const std::vector<int>& ranks);

    Session& session_;
    Reader reader_;
    FigureTable* table_;
    std::shared_ptr<const Verdict> verdict_;
    NodeSet nodes_;
};

}  // namespace taxo::ui
