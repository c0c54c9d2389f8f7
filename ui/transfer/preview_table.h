#pragma once

#include <QTableWidget>

#include "core/transfer/preview.h"

namespace taxo::ui {

/// The first documents as an import would store them, or the first paths if there is no corpus.
class PreviewTable : public QTableWidget {
    Q_OBJECT
public:
    PreviewTable();
    void showPreview(const ImportPreview& preview);

private:
    void showPaths(const Taxonomy& taxonomy);
    void showRow(int row, const PreviewRow& sample, const Taxonomy& taxonomy);
};

}  // namespace taxo::ui
