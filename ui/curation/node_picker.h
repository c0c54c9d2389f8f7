#pragma once

#include <QLineEdit>
#include <QListWidget>

#include "ui/session/session.h"

namespace taxo::ui {

/// A box that finds any path by parts of its names, above the list of what it found.
class NodePicker : public QWidget {
    Q_OBJECT
public:
    /// `offered` is listed until something is typed. It may hold kRootId, for the top level.
    NodePicker(Session& session, std::vector<NodeId> offered = {});

    std::optional<NodeId> chosen() const;

signals:
    void chosenChanged();
    /// By Enter or a double click. `adding`: Shift was held.
    void picked(taxo::NodeId node, bool adding);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();
    void pick(Qt::KeyboardModifiers modifiers);

    Session& session_;
    std::vector<NodeId> offered_;
    QLineEdit* box_ = new QLineEdit;
    QListWidget* list_ = new QListWidget;
};

/// Opens a picker over the window. It closes on a choice, or on Escape.
void pickNode(Session& session, QWidget* parent, const QString& question, const QString& hint,
              std::vector<NodeId> offered, const std::function<void(NodeId node, bool adding)>& take);

}  // namespace taxo::ui
