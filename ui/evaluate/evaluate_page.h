#pragma once

#include <QStackedWidget>

#include "ui/evaluate/headline.h"
#include "ui/plots/lazy_panel.h"
#include "ui/theme/bar_list.h"

namespace taxo::ui {

class LossList;
class SlicesPanel;

/// The Evaluate workspace: where the current run fails, and what that costs.
class EvaluatePage : public LazyPanel {
    Q_OBJECT
public:
    explicit EvaluatePage(Session& session);

private:
    struct Reading {
        std::shared_ptr<const Verdict> verdict;
        Evaluation evaluation;
        std::vector<NodeIndex> worst;
    };

    QWidget* makeLosses();
    QWidget* makeViews();
    QWidget* makeErrors();
    bool eventFilter(QObject* watched, QEvent* event) override;
    void openWorstNode(int row);
    void refresh() override;
    void showEmpty();
    void showWorstNodes();
    void markSelectedNode();
    void showErrors();

    Session& session_;
    Reader reader_;
    Reading reading_;
    bool onCount_ = false;

    Headline* headline_;
    EmptyState* empty_;
    QStackedWidget* pages_;
    BarList* worst_;
    LossList* losses_;
    SlicesPanel* slices_;
    BarList* kinds_;
    BarList* levels_;
};

}  // namespace taxo::ui
