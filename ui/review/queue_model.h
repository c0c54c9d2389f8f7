#pragma once

#include <QAbstractTableModel>
#include <QCache>

#include "ui/review/desk.h"

namespace taxo::ui {

/// The desk's rows. It reads a document only when its row is shown.
class QueueModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { kText, kLabel, kSuggested, kWhy, kScore, kWeight, kColumns };

    QueueModel(Desk& desk, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : rows_; }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : kColumns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString text(int row, int column, bool whole) const;
    /// For an export.
    QVariant plainValue(int row, int column) const;

    Desk& desk_;
    int rows_ = 0;
    mutable QCache<std::int64_t, Document> documents_{200};
};

}  // namespace taxo::ui
