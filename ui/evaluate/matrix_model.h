#pragma once

#include <QAbstractTableModel>

#include "core/evaluation/matrix.h"

namespace taxo::ui {

/// A ConfusionMatrix for a table view. Each cell shows its texts, and is shaded by its share of the row.
class MatrixModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setMatrix(std::optional<ConfusionMatrix> matrix, Weighting weighting);
    const std::optional<ConfusionMatrix>& matrix() const { return matrix_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return rowCount(parent); }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QString nameOf(int line) const;

    std::optional<ConfusionMatrix> matrix_;
    Weighting weighting_ = Weighting::Texts;
};

}  // namespace taxo::ui
