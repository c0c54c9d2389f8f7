#include "ui/review/queue_model.h"

#include "ui/curation/edit_dialog.h"

namespace taxo::ui {
namespace {

QVariant alignmentOf(int column) {
    return static_cast<int>(Qt::AlignVCenter |
                            (column >= QueueModel::kScore ? Qt::AlignRight : Qt::AlignLeft));
}

}  // namespace

QueueModel::QueueModel(Desk& desk, QObject* parent) : QAbstractTableModel(parent), desk_(desk) {
    connect(&desk, &Desk::rowsChanged, this, [this] {
        beginResetModel();
        rows_ = static_cast<int>(desk_.rows().size());
        documents_.clear();
        endResetModel();
    });
    connect(&desk, &Desk::progressed, this, [this] {
        documents_.clear();
        if (rows_ > 0) emit dataChanged(index(0, 0), index(rows_ - 1, kColumns - 1));
    });
}

QString QueueModel::text(int row, int column, bool whole) const {
    const ReviewItem& item = desk_.item(row);
    const Taxonomy& taxonomy = desk_.session().taxonomy();
    const auto key = number(item.document);
    if (!documents_.contains(key))
        documents_.insert(key, new Document(readDocument(desk_.session().project(), item.document)));
    const Document& document = *documents_[key];
    switch (column) {
        case kText:
            return (desk_.active().waits(desk_.rows()[row]) ? "" : "✓ ") + oneLine(document.text);
        case kLabel:
            return labelsText(taxonomy, document.annotation.labels, whole);
        case kSuggested:
            return item.suggested ? labelsText(taxonomy, item.suggested, whole) : QString();
        case kWhy:
            return oneLine(item.reason);
        case kScore:
            return probabilityText(item.score);
        default:
            return countText(item.traffic);
    }
}

QVariant QueueModel::plainValue(int row, int column) const {
    const ReviewItem& item = desk_.item(row);
    if (column == kText) return qs(readText(desk_.session().project(), item.document));
    if (column == kScore) return item.score;
    return column == kWeight ? QVariant(item.traffic) : text(row, column, true);
}

QVariant QueueModel::data(const QModelIndex& index, int role) const {
    switch (role) {
        case Qt::DisplayRole:
            return text(index.row(), index.column(), false);
        case Qt::EditRole:
            return plainValue(index.row(), index.column());
        case Qt::ToolTipRole:
            return plainTip(text(index.row(), index.column(), true));
        case Qt::TextAlignmentRole:
            return alignmentOf(index.column());
        case Qt::ForegroundRole:
            return desk_.active().waits(desk_.rows()[index.row()]) && index.column() != kWhy
                       ? colours().text
                       : colours().muted;
        default:
            return {};
    }
}

QVariant QueueModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return alignmentOf(section);
    const QStringList headings{tr("Text"), tr("Label"), tr("Suggested"),
                               tr("Why"),  tr("Score"), tr("Weight")};
    return role == Qt::DisplayRole ? headings[section].toUpper() : QVariant();
}

}  // namespace taxo::ui
