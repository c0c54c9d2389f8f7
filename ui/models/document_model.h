#pragma once

#include <QAbstractTableModel>

#include "ui/models/document_row.h"
#include "ui/session/session.h"

namespace taxo::ui {

/// A list of document ids whose rows are read off the window's thread, as they come into sight.
class DocumentModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { kText, kLabel, kPredicted, kConfidence, kError, kSplit, kWeight, kKey, kColumns };
    /// The confidence as a number.
    static constexpr int kShareRole = Qt::UserRole;

    DocumentModel(Session& session, QObject* parent);

    void setDocuments(std::vector<DocumentId> documents);
    const std::vector<DocumentId>& documents() const { return documents_; }
    /// Takes the filter's run and source.
    void setPredictionsOf(const DocumentFilter& filter);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Entry {
        DocumentRow row;
        bool stale = false;  ///< Still shown, until it has been read again.
    };

    const DocumentRow* rowAt(int row) const;
    void load();
    void markStale();
    void announceRows();
    QString textOf(const DocumentRow& row, int column) const;
    QString tipOf(const DocumentRow& row, int column) const;

    Session& session_;
    std::vector<DocumentId> documents_;
    DocumentFilter predictionsOf_;
    std::unordered_map<DocumentId, Entry> rows_;
    mutable std::vector<int> wantedPages_;
    mutable QTimer soon_;
    Reader reader_;
};

}  // namespace taxo::ui
