#pragma once

#include <QAbstractItemModel>

#include "ui/session/session.h"

namespace taxo::ui {

/// The taxonomy with each node's documents and F1, or a flat list of nodes that a search has found.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { kName, kDocuments, kF1, kColumns };
    /// In a list of found nodes, the path above each.
    static constexpr int kAboveRole = Qt::UserRole;

    OutlineModel(Session& session, QObject* parent);

    void showFound(std::optional<std::vector<NodeIndex>> found);
    bool isFlat() const { return found_.has_value(); }
    /// kRoot for no index.
    static NodeIndex nodeOf(const QModelIndex& index) {
        return index.isValid() ? static_cast<NodeIndex>(index.internalId()) : kRoot;
    }
    NodeId idOf(const QModelIndex& index) const { return taxonomy_->id(nodeOf(index)); }
    QModelIndex indexOf(NodeId node) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return kColumns; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    /// A node that is dropped on another becomes Session::nodeDropped.
    QStringList mimeTypes() const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    bool dropMimeData(const QMimeData* data, Qt::DropAction action, int row, int column,
                      const QModelIndex& parent) override;

private:
    std::span<const NodeIndex> rowsOf(const QModelIndex& parent) const;
    QModelIndex placeOf(NodeIndex node) const;
    QVariant nameData(NodeIndex node, int role) const;
    QVariant scoreData(NodeIndex node, int role) const;

    Session& session_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    std::optional<std::vector<NodeIndex>> found_;
};

}  // namespace taxo::ui
