#pragma once

#include <QStackedWidget>
#include <QTreeWidget>

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// A list with a node in each row, which is read again whenever it is in sight and the figures change.
class NodeReport : public QWidget {
    Q_OBJECT
public:
    struct Row {
        NodeId node{};
        QStringList cells;
        std::optional<NodeId> twin;  ///< What it could be merged with.
    };
    /// Called on the window's thread. What it returns runs on another.
    using Source = std::function<std::function<std::vector<Row>(const Project&)>()>;

    NodeReport(Session& session, const QString& title, const QString& purpose, const QString& advice,
               const QStringList& headings, Source source);

signals:
    void mergeWanted(taxo::NodeId node, taxo::NodeId into);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    const Row* chosenRow() const;

    Session& session_;
    Source source_;
    Reader reader_;
    std::vector<Row> rows_;
    QTreeWidget* list_;
    QPushButton* merge_;
    QStackedWidget* stack_ = new QStackedWidget;
};

NodeReport* makeHealthReport(Session& session);
NodeReport* makeAgreementReport(Session& session);

}  // namespace taxo::ui
