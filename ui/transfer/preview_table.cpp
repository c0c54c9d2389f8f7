#include "ui/transfer/preview_table.h"

#include <QHeaderView>

#include "core/base/text.h"
#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr int kShownRows = 200;

QTableWidgetItem* makeItem(const QString& text, const QColor& colour = {}) {
    auto* item = new QTableWidgetItem(text);
    item->setToolTip(plainTip(text));
    if (colour.isValid()) item->setForeground(colour);
    return item;
}

}  // namespace

PreviewTable::PreviewTable() {
    styleTable(this, tr("Preview"));
    setEditTriggers(NoEditTriggers);
}

void PreviewTable::showPreview(const ImportPreview& preview) {
    setRowCount(0);
    // The end of a path says most, and the start of a text.
    setTextElideMode(preview.rows.empty() ? Qt::ElideLeft : Qt::ElideRight);
    if (preview.rows.empty()) return showPaths(preview.fileNodes > 0 ? preview.taxonomy : Taxonomy());
    setColumnCount(4);
    setHorizontalHeaderLabels({tr("Text"), tr("Labels"), tr("Id"), tr("Split")});
    setRowCount(std::min(kShownRows, static_cast<int>(preview.rows.size())));
    for (int row = 0; row < rowCount(); ++row) showRow(row, preview.rows[row], preview.taxonomy);
    for (int column = 0; column < 4; ++column)
        horizontalHeader()->setSectionResizeMode(
            column, column == 1 ? QHeaderView::Stretch : QHeaderView::Interactive);
    setColumnWidth(0, 220);
    setColumnWidth(2, 80);
    setColumnWidth(3, 60);
    setColumnHidden(2, preview.mapping.id->empty());
    setColumnHidden(
        3, std::ranges::none_of(preview.rows, [](const PreviewRow& row) { return row.split.has_value(); }));
}

void PreviewTable::showPaths(const Taxonomy& taxonomy) {
    setColumnCount(2);
    setHorizontalHeaderLabels({tr("Path"), tr("Id")});
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    horizontalHeader()->setSectionResizeMode(1, QHeaderView::Interactive);
    setColumnWidth(1, 300);
    setRowCount(std::min(kShownRows, taxonomy.size()));
    for (NodeIndex node = 0; node < rowCount(); ++node) {
        setItem(node, 0, makeItem(pathText(taxonomy, node)));
        setItem(node, 1, makeItem(qs(taxonomy.node(node).externalId), colours().muted));
    }
}

void PreviewTable::showRow(int row, const PreviewRow& sample, const Taxonomy& taxonomy) {
    QStringList labels;
    for (const std::string& label : sample.unknown) labels << tr("No node: %1").arg(oneLine(label));
    for (const NodeIndex node : sample.labels.value_or(NodeSet())) labels << pathText(taxonomy, node);
    setItem(row, 0, makeItem(oneLine(sample.text)));
    if (!sample.problem.empty() || trimmed(sample.text).empty())
        setItem(row, 1,
                makeItem(
                    sample.problem.empty() ? tr("No text") : tr("Set aside: %1").arg(oneLine(sample.problem)),
                    colours().warning));
    else if (labels.isEmpty())
        setItem(row, 1,
                makeItem(sample.labels ? tr("Belongs nowhere") : tr("Not labelled yet"), colours().muted));
    else
        setItem(row, 1, makeItem(labels.join(";  "), sample.unknown.empty() ? QColor() : colours().warning));
    setItem(row, 2, makeItem(oneLine(sample.key), colours().muted));
    setItem(row, 3, makeItem(sample.split ? qs(splitName(*sample.split)) : QString(), colours().muted));
}

}  // namespace taxo::ui
