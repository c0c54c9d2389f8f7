#include "ui/evaluate/matrix_model.h"

#include "ui/theme/theme.h"
#include "ui/theme/wording.h"

namespace taxo::ui {

void MatrixModel::setMatrix(std::optional<ConfusionMatrix> matrix, Weighting weighting) {
    beginResetModel();
    matrix_ = std::move(matrix);
    weighting_ = weighting;
    endResetModel();
}

int MatrixModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || !matrix_ ? 0 : std::ssize(matrix_->lines());
}

QString MatrixModel::nameOf(int line) const {
    const NodeIndex node = matrix_->lines()[line].node;
    if (node == kRoot) return tr("No label");
    const QString path = pathText(matrix_->taxonomy(), node);
    return matrix_->lines()[line].unfolded ? tr("%1, and no deeper").arg(path) : path;
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const Amount amount = matrix_->cell(index.row(), index.column());
    if (amount.texts == 0) return {};
    const double row = matrix_->lines()[index.row()].labelled.of(weighting_);
    const double share = row > 0 ? amount.of(weighting_) / row : 0;
    if (role == Qt::DisplayRole) return QVariant::fromValue<qlonglong>(amount.texts);
    if (role == Qt::BackgroundRole)
        return scaleColour(index.row() == index.column() ? Scale::Amount : Scale::Loss,
                           0.08 + 0.92 * std::sqrt(share));
    if (role != Qt::ToolTipRole) return {};
    return plainTip(
        tr("Labelled: %1\nPredicted: %2\nTexts: %3, or %4 of the row")
            .arg(nameOf(index.row()), nameOf(index.column()), countText(amount.texts), percentText(share)));
}

QVariant MatrixModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    if (section < 0 || section >= rowCount()) return {};
    if (role == Qt::ToolTipRole) return plainTip(nameOf(section));
    return role == Qt::DisplayRole ? nameOf(section) : QVariant();
}

}  // namespace taxo::ui
