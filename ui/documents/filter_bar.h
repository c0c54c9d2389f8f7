#pragma once

#include <QLineEdit>

#include "ui/documents/document_table.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

/// The session's filter as a search box and chips, with the number of rows in the table.
class FilterBar : public QWidget {
    Q_OBJECT
public:
    FilterBar(Session& session, DocumentTable& table);

    QLineEdit& search() const { return *search_; }
    void openMenu() { add_->showMenu(); }

private:
    void showFilter();
    void showCount();

    Session& session_;
    DocumentTable& table_;
    QLineEdit* search_;
    QLayout* chips_;
    QPushButton* add_;
    QLabel* count_;
};

}  // namespace taxo::ui
