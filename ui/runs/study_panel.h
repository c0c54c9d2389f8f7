#pragma once

#include <QStackedWidget>

#include "core/evaluation/study.h"
#include "ui/plots/figure_table.h"
#include "ui/plots/lazy_panel.h"
#include "ui/plots/plot.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The paper's comparison of models, on the project's own data.
class StudyPanel : public LazyPanel {
    Q_OBJECT
public:
    explicit StudyPanel(Session& session);

signals:
    void compareWanted(qlonglong after, qlonglong before);

private:
    void refresh() override;
    void showResults();
    void plotModels(const MetricField& field);
    void plotLevels(const MetricField& field);
    void fillTable();

    Session& session_;
    Reader reader_;
    std::vector<StudyResult> results_;

    Segments* view_;
    Plot* models_;
    Plot* levels_;
    FigureTable* table_;
    QStackedWidget* views_;
    QStackedWidget* pages_;
};

}  // namespace taxo::ui
