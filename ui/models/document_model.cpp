#include "ui/models/document_model.h"

#include "ui/theme/theme.h"

namespace taxo::ui {
namespace {

constexpr int kPageRows = 32;
constexpr std::size_t kPagesAtOnce = 4;
constexpr std::size_t kRowsKept = 4096;
constexpr int kCharactersKept = 600;

Qt::Alignment alignmentOf(int column) {
    return Qt::AlignVCenter | (column == DocumentModel::kWeight ? Qt::AlignRight : Qt::AlignLeft);
}

}  // namespace

DocumentModel::DocumentModel(Session& session, QObject* parent)
    : QAbstractTableModel(parent), session_(session), reader_(session) {
    soon_.setSingleShot(true);
    connect(&soon_, &QTimer::timeout, this, &DocumentModel::load);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Changed::Taxonomy) rows_.clear();
        if (changes & (Changed::Labels | Changed::Predictions)) markStale();
    });
}

void DocumentModel::setDocuments(std::vector<DocumentId> documents) {
    beginResetModel();
    documents_ = std::move(documents);
    wantedPages_.clear();
    endResetModel();
}

void DocumentModel::setPredictionsOf(const DocumentFilter& filter) {
    const DocumentFilter wanted{.run = filter.run, .source = filter.source};
    if (std::exchange(predictionsOf_, wanted) != wanted) markStale();
}

void DocumentModel::markStale() {
    for (auto& [id, entry] : rows_) entry.stale = true;
    reader_.cancel();
    wantedPages_.clear();
    announceRows();
}

void DocumentModel::announceRows() {
    if (!documents_.empty()) emit dataChanged(index(0, 0), index(rowCount() - 1, kColumns - 1));
}

const DocumentRow* DocumentModel::rowAt(int row) const {
    const auto found = rows_.find(documents_[row]);
    const int page = row / kPageRows;
    if ((found == rows_.end() || found->second.stale) && std::ranges::count(wantedPages_, page) == 0) {
        // The pages that were asked for last are the ones in sight.
        if (wantedPages_.size() == kPagesAtOnce) wantedPages_.erase(wantedPages_.begin());
        wantedPages_.push_back(page);
        soon_.start(0);
    }
    return found == rows_.end() ? nullptr : &found->second.row;
}

void DocumentModel::load() {
    std::vector<DocumentId> ids;
    for (const int page : wantedPages_)
        for (int row = page * kPageRows; row < std::min((page + 1) * kPageRows, rowCount()); ++row)
            ids.push_back(documents_[row]);
    const auto read = [ids, filter = predictionsOf_,
                       current = session_.state().predictions](const Project& project) {
        const RowReader reader(project, filter, current);
        std::vector<DocumentRow> rows;
        for (const DocumentId id : ids) {
            Document& document = rows.emplace_back(reader.read(id)).document;
            document.text = oneLine(document.text, kCharactersKept).toStdString();
            document.metadata = {};
        }
        return rows;
    };
    reader_.read(read, [this](std::vector<DocumentRow> rows) {
        if (rows_.size() > kRowsKept) rows_.clear();
        for (DocumentRow& row : rows) {
            Entry& entry = rows_[row.document.id];
            entry = {std::move(row)};
        }
        wantedPages_.clear();
        announceRows();
    });
}

int DocumentModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(documents_.size());
}

int DocumentModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : kColumns;
}

QString DocumentModel::textOf(const DocumentRow& row, int column) const {
    const auto names = [this](const NodeSet& nodes) {
        return nodes.empty() ? tr("(nowhere)") : namesText(session_.taxonomy(), nodes);
    };
    const Annotation& annotation = row.document.annotation;
    switch (column) {
        case kText:
            return (annotation.flagged ? "⚑ " : "") + qs(row.document.text);
        case kLabel:
            if (!row.labels) return tr("(not labelled)");
            if (annotation.pinned) return tr("%1 (pinned)").arg(names(*row.labels));
            return annotation.origin == LabelOrigin::Model ? tr("%1 (by the model)").arg(names(*row.labels))
                                                           : names(*row.labels);
        case kPredicted:
            return row.predicted ? names(*row.predicted) : QString();
        case kConfidence:
            return row.predicted && !row.predicted->empty() ? probabilityText(row.confidence) : QString();
        case kError:
            return row.errorsText();
        case kSplit:
            return qs(splitName(row.document.split));
        case kWeight:
            return countText(row.document.weight);
        default:
            return oneLine(row.document.key);
    }
}

QString DocumentModel::tipOf(const DocumentRow& row, int column) const {
    if (column != kLabel && column != kPredicted)
        return column == kText || column == kError ? textOf(row, column) : QString();
    QStringList paths;
    for (const NodeIndex node : (column == kLabel ? row.labels : row.predicted).value_or(NodeSet{}))
        paths << pathText(session_.taxonomy(), node);
    return paths.join('\n');
}

QVariant DocumentModel::data(const QModelIndex& index, int role) const {
    const DocumentRow* row = index.isValid() ? rowAt(index.row()) : nullptr;
    if (!row) return {};
    const int column = index.column();
    if (role == Qt::DisplayRole) return textOf(*row, column);
    if (role == Qt::ToolTipRole) return plainTip(tipOf(*row, column));
    if (role == Qt::TextAlignmentRole) return static_cast<int>(alignmentOf(column));
    if (role == kShareRole && column == kConfidence) return row->confidence;
    if (role != Qt::ForegroundRole) return {};
    if (column == kError) return colours().warning;
    const auto none = [](const std::optional<NodeSet>& nodes) { return !nodes || nodes->empty(); };
    const bool quiet = column == kConfidence || column == kSplit || column == kKey ||
                       (column == kLabel && none(row->labels)) ||
                       (column == kPredicted && none(row->predicted));
    return quiet ? colours().muted : colours().text;
}

QVariant DocumentModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return static_cast<int>(alignmentOf(section));
    if (role != Qt::DisplayRole) return {};
    return QStringList{tr("Text"),  tr("Label"), tr("Predicted"), tr("Confidence"),
                       tr("Error"), tr("Split"), tr("Weight"),    tr("Id")}
        .value(section);
}

}  // namespace taxo::ui
