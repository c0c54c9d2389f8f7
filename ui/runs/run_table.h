#pragma once

#include <QPushButton>

#include "core/evaluation/metrics.h"
#include "ui/plots/figure_table.h"
#include "ui/plots/lazy_panel.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// The project's runs, newest first, with their test figures on today's labels, and what can be done to each.
class RunTable : public LazyPanel {
    Q_OBJECT
public:
    explicit RunTable(Session& session);

    std::optional<RunId> chosenRun() const { return chosen_; }
    void choose(RunId run);

signals:
    void chosen();

private:
    void refresh() override;
    void judgeNextRun();
    void showRuns();
    void showActions();
    QString stateOf(const Run& run) const;
    const Run* findChosen() const;
    void askForName();
    void askToDelete();

    Session& session_;
    Reader reader_;
    std::vector<Run> runs_;
    std::map<RunId, std::optional<Metrics>> metrics_;
    std::optional<RunId> chosen_;

    FigureTable* table_;
    QPushButton* use_;
    QPushButton* resume_;
    QPushButton* rename_;
    QPushButton* delete_;
    QPushButton* free_;
};

}  // namespace taxo::ui
