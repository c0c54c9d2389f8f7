#pragma once

#include <QComboBox>
#include <QStackedWidget>

#include "core/evaluation/comparison.h"
#include "ui/plots/figure_table.h"
#include "ui/plots/lazy_panel.h"
#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

class TreePanel;

/// Two runs on the same texts and today's labels: which is better, and where.
class ComparePanel : public LazyPanel {
    Q_OBJECT
public:
    explicit ComparePanel(Session& session);

    /// Without `before`, the run before it.
    void compare(RunId after, std::optional<RunId> before = std::nullopt);

private:
    void refresh() override;
    void listRuns(QComboBox* box, std::optional<RunId> chosen);
    void showVerdict();
    void showMetrics();
    void showNodes();
    void colourTree();

    Session& session_;
    Reader reader_;
    std::optional<RunId> before_;
    std::optional<RunId> after_;
    std::shared_ptr<const Comparison> comparison_;
    std::vector<NodeIndex> changed_;

    QComboBox* beforeBox_;
    QComboBox* afterBox_;
    QPushButton* fixed_;
    QPushButton* broken_;
    QLabel* verdict_;
    QLabel* basis_;
    FigureTable* metrics_;
    FigureTable* nodes_;
    TreePanel* tree_;
    QStackedWidget* pages_;
};

}  // namespace taxo::ui
