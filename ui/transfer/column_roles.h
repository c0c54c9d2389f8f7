#pragma once

#include <QComboBox>
#include <QTableWidget>

#include "core/transfer/preview.h"

namespace taxo::ui {

/// A row for each column of a corpus: its name, what it holds, and an example.
class ColumnRoles : public QTableWidget {
    Q_OBJECT
public:
    ColumnRoles();

    void showPreview(const ImportPreview& preview);
    const Mapping& mapping() const { return mapping_; }

signals:
    void edited();

private:
    void rebuild(const ImportPreview& preview);
    void choose(const std::string& column, int role);
    void showRoles();

    std::vector<std::string> columns_;
    Mapping mapping_;
};

}  // namespace taxo::ui
