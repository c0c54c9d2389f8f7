#include "ui/models/outline_model.h"

#include "ui/theme/theme.h"

namespace taxo::ui {
namespace {

constexpr auto kNodeMime = "application/x-taxoscope-node";
constexpr int kWeakF1 = 75;

}  // namespace

OutlineModel::OutlineModel(Session& session, QObject* parent)
    : QAbstractItemModel(parent), session_(session), taxonomy_(session.state().taxonomy) {
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes & Changed::Taxonomy) showFound(std::nullopt);
    });
}

void OutlineModel::showFound(std::optional<std::vector<NodeIndex>> found) {
    beginResetModel();
    taxonomy_ = session_.state().taxonomy;
    found_ = std::move(found);
    endResetModel();
}

std::span<const NodeIndex> OutlineModel::rowsOf(const QModelIndex& parent) const {
    if (parent.column() > 0 || (found_ && parent.isValid())) return {};
    return found_ ? std::span<const NodeIndex>(*found_) : taxonomy_->children(nodeOf(parent));
}

QModelIndex OutlineModel::placeOf(NodeIndex node) const {
    if (node == kRoot) return {};
    const auto rows = found_ ? rowsOf({}) : taxonomy_->children(taxonomy_->parent(node));
    const auto row = found_ ? std::ranges::find(rows, node) : std::ranges::lower_bound(rows, node);
    return row == rows.end() ? QModelIndex() : createIndex(static_cast<int>(row - rows.begin()), 0, node);
}

QModelIndex OutlineModel::indexOf(NodeId node) const {
    return placeOf(taxonomy_->find(node).value_or(kRoot));
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, rowsOf(parent)[row]) : QModelIndex();
}

QModelIndex OutlineModel::parent(const QModelIndex& index) const {
    return found_ || !index.isValid() ? QModelIndex() : placeOf(taxonomy_->parent(nodeOf(index)));
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return static_cast<int>(rowsOf(parent).size());
}

QVariant OutlineModel::nameData(NodeIndex node, int role) const {
    if (role == Qt::DisplayRole) return oneLine(taxonomy_->name(node));
    if (role == Qt::EditRole) return qs(taxonomy_->path(node));
    if (role == kAboveRole && found_ && taxonomy_->depth(node) > 0)
        return pathText(*taxonomy_, taxonomy_->parent(node));
    if (role != Qt::ToolTipRole) return {};
    return plainTip(
        (pathText(*taxonomy_, node) + '\n' + oneLine(taxonomy_->node(node).description)).trimmed());
}

QVariant OutlineModel::scoreData(NodeIndex node, int role) const {
    const auto& verdict = session_.figures().verdict();
    if (!verdict || verdict->nodes[node].texts.wanted == 0) return {};
    const NodeFigures& figures = verdict->nodes[node];
    const int f1 = qRound(100 * figures.tally(session_.figures().weighting()).f1());
    const bool weak = f1 < kWeakF1 && !figures.isUncertain();
    if (role == Qt::DisplayRole) return (figures.isUncertain() ? "~" : "") + QString::number(f1);
    if (role == Qt::EditRole) return f1;
    if (role == Qt::FontRole && weak) return fontOf(Type::Strong);
    if (role == Qt::ForegroundRole)
        return weak ? colours().warning : figures.isUncertain() ? colours().faint : colours().text;
    if (role != Qt::ToolTipRole) return {};
    return (figures.isUncertain() ? tr("Too few to tell. Texts (%1): %2") : tr("Texts (%1): %2"))
        .arg(session_.figures().scopeName(), countText(figures.texts.wanted));
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || taxonomy_ != session_.state().taxonomy) return {};
    const NodeIndex node = nodeOf(index);
    if (index.column() == kName) return nameData(node, role);
    if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    if (index.column() == kF1) return scoreData(node, role);
    if (role == Qt::ForegroundRole) return colours().muted;
    const auto& census = session_.figures().census();
    if (role == Qt::EditRole && census) return qlonglong{census->inBranch[node]};
    return role == Qt::DisplayRole && census ? countText(census->inBranch[node]) : QVariant();
}

QVariant OutlineModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignVCenter | (section == kName ? Qt::AlignLeft : Qt::AlignRight));
    return role == Qt::DisplayRole ? QStringList{tr("Node"), tr("Docs"), tr("F1")}.value(section)
                                   : QVariant();
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    return QAbstractItemModel::flags(index) | Qt::ItemIsDropEnabled |
           (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

QStringList OutlineModel::mimeTypes() const {
    return {kNodeMime};
}

QMimeData* OutlineModel::mimeData(const QModelIndexList& indexes) const {
    auto* data = new QMimeData;
    data->setData(kNodeMime, QByteArray::number(qlonglong{number(idOf(indexes.value(0)))}));
    return data;
}

bool OutlineModel::dropMimeData(const QMimeData* data, Qt::DropAction, int, int, const QModelIndex& parent) {
    const NodeId dragged{data->data(kNodeMime).toLongLong()};
    const auto node = taxonomy_->find(dragged);
    if (!node || taxonomy_->inBranch(nodeOf(parent), *node)) return false;
    // After the drag has ended, since listeners may open a dialog.
    QTimer::singleShot(0, this,
                       [this, dragged, onto = idOf(parent)] { emit session_.nodeDropped(dragged, onto); });
    return true;
}

}  // namespace taxo::ui
