#pragma once

#include <QLineEdit>
#include <QTreeView>

#include "ui/models/outline_model.h"

namespace taxo::ui {

/// The taxonomy as a folding list under a search box, in step with the canvas.
class Outline : public QWidget {
    Q_OBJECT
public:
    explicit Outline(Session& session);

    QLineEdit& search() const { return *search_; }
    QTreeView& view() const { return *view_; }

signals:
    /// The user has moved to this node.
    void chosen(taxo::NodeId node);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpView();
    void find();
    void endSearch();
    void restoreFolds();
    void followSelection();
    void openMenu(const QPoint& point);

    Session& session_;
    OutlineModel* model_;
    QLineEdit* search_;
    QTreeView* view_;
    Reader reader_;

    std::set<NodeId> unfolded_;
    std::vector<NodeId> passing_;
    bool following_ = false;
};

}  // namespace taxo::ui
