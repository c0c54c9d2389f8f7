#pragma once

#include "ui/session/workbench.h"

namespace taxo::ui {

/// The Taxonomy menu, and the same edits from a node's own menu or by dragging it.
class TreeEditor : public QObject {
    Q_OBJECT
public:
    explicit TreeEditor(Workbench& workbench);

    void proposeMerge(NodeId node, NodeId into);

signals:
    /// For a new node, or when the user asks.
    void candidatesWanted(taxo::NodeId node);

private:
    struct Command {
        QString text;
        QKeySequence shortcut;
        std::function<void(NodeId)> run;
        QAction* action = nullptr;
    };

    void add(NodeId parent);
    void rename(NodeId node);
    void move(NodeId node);
    void proposeMove(NodeId node, NodeId parent);
    void merge(NodeId node);
    void split(NodeId node);
    void remove(NodeId node);
    QString nameOf(NodeId node) const;

    Session& session_;
    QWidget* window_;
    std::vector<Command> commands_;
};

}  // namespace taxo::ui
