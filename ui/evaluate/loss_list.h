#pragma once

#include <QListView>
#include <QStandardItemModel>

#include "core/evaluation/losses.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// The largest losses, each as a sentence that opens its texts.
class LossList : public QListView {
    Q_OBJECT
public:
    explicit LossList(Session& session);

    void setLosses(const HeldOut& cases, const std::vector<Loss>& losses);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void open(const QModelIndex& index);

    Session& session_;
    QStandardItemModel model_;
    std::vector<DocumentFilter> filters_;
};

}  // namespace taxo::ui
