#pragma once

#include <QTableView>

#include "ui/session/session.h"

namespace taxo::ui {

class DocumentModel;

/// Documents beside their predictions, sorted by any column and loaded by page. Its current row is the
/// session's selected document. It lists the session's filter.
class DocumentTable : public QTableView {
    Q_OBJECT
public:
    explicit DocumentTable(Session& session);

    const std::vector<DocumentId>& documents() const;
    std::vector<DocumentId> selectedDocuments() const;
    DocumentModel& rows() const { return *rows_; }

signals:
    /// After each listing, whether or not documents() has changed.
    void listed();

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;

private:
    const DocumentFilter& filter() const { return session_.selection().filter; }
    void list();
    void take(std::vector<DocumentId> documents);
    void sortBy(int column);
    void followSelection();
    void selectCurrent();
    void arrangeColumns();
    void copySelected() const;

    Session& session_;
    DocumentModel* rows_;
    Reader lister_;
    std::optional<DocumentFilter> listedFilter_;
    DocumentOrder order_{DocumentOrder::Column::Weight, true};
    bool stale_ = true;
    bool following_ = false;
};

}  // namespace taxo::ui
