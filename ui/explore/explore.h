#pragma once

#include <QSplitter>

#include "ui/session/workbench.h"

namespace taxo::ui {

class DocumentTable;
class FilterBar;
class Inspector;
class Outline;
class TreePanel;

/// What does the model make of this text, and why? What is in this branch?
class Explore : public QSplitter {
    Q_OBJECT
public:
    /// Adds itself and its menu entries to the bench.
    explicit Explore(Workbench& bench);

    Inspector& inspector() const { return *inspector_; }

private:
    QWidget* makeStage(Workbench& bench);
    void addActions(Workbench& bench);
    void openBranch(NodeId node);

    Session& session_;
    Outline* outline_;
    TreePanel* tree_;
    DocumentTable* table_;
    Inspector* inspector_;
    FilterBar* filters_;
};

}  // namespace taxo::ui
