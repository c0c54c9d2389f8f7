#include "ui/transfer/column_roles.h"

#include <QHeaderView>

#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

enum Role { Detail, Text, Labels, FirstSingle };
constexpr std::array kSingleRoles{&Mapping::id, &Mapping::weight, &Mapping::split, &Mapping::group,
                                  &Mapping::date};
constexpr int kShownColumns = 300;

}  // namespace

ColumnRoles::ColumnRoles() : QTableWidget(0, 3) {
    styleTable(this, tr("Columns"));
    setHorizontalHeaderLabels({tr("Column"), tr("Holds"), tr("Example")});
    setSelectionMode(NoSelection);
    setEditTriggers(NoEditTriggers);
    verticalHeader()->setDefaultSectionSize(34);
    horizontalHeader()->setStretchLastSection(true);
    setColumnWidth(0, 120);
    setColumnWidth(1, 160);
}

void ColumnRoles::showPreview(const ImportPreview& preview) {
    mapping_ = preview.mapping;
    if (preview.columns != columns_) rebuild(preview);
    for (int row = 0; row < rowCount(); ++row) {
        const auto example = std::ranges::find_if(preview.rows, [&](const PreviewRow& sample) {
            return sample.row.fault.empty() && !sample.row[row].empty();
        });
        item(row, 2)->setText(example == preview.rows.end() ? QString()
                                                            : oneLine(example->row[row].text, 100));
    }
    showRoles();
}

void ColumnRoles::rebuild(const ImportPreview& preview) {
    columns_ = preview.columns;
    setRowCount(0);
    setRowCount(std::min(kShownColumns, static_cast<int>(columns_.size())));
    QWidget* previous = this;
    for (int row = 0; row < rowCount(); ++row) {
        const QString name = preview.hasHeader ? qs(columns_[row]) : tr("Column %1").arg(row + 1);
        auto* roles = new QComboBox;
        roles->setAccessibleName(tr("What %1 holds").arg(name));
        roles->addItems({tr("Other details"), tr("Text"), tr("Labels"), tr("Id"), tr("Weight"), tr("Split"),
                         tr("Group to split by"), tr("Date to split by")});
        connect(roles, &QComboBox::currentIndexChanged, this,
                [this, row](int role) { choose(columns_[row], role); });
        setItem(row, 0, new QTableWidgetItem(name));
        auto* cell = new QWidget;
        makeRow(cell, {roles}, 2);
        setCellWidget(row, 1, cell);
        setItem(row, 2, new QTableWidgetItem);
        setTabOrder(std::exchange(previous, roles), roles);
    }
}

void ColumnRoles::choose(const std::string& column, int role) {
    std::erase(*mapping_.text, column);
    if (std::erase(*mapping_.labels, column) > 0 || role == Labels) mapping_.labelColumns.reset();
    for (const auto member : kSingleRoles)
        if (mapping_.*member == column) mapping_.*member = "";
    if (role == Text) mapping_.text->push_back(column);
    if (role == Labels) mapping_.labels->push_back(column);
    if (role >= FirstSingle) mapping_.*kSingleRoles.at(role - FirstSingle) = column;
    showRoles();
    emit edited();
}

void ColumnRoles::showRoles() {
    for (int row = 0; row < rowCount(); ++row) {
        const std::string& column = columns_[row];
        const auto level = std::ranges::find(*mapping_.labels, column);
        const bool isLabel = level != mapping_.labels->end();
        int role = std::ranges::count(*mapping_.text, column) > 0 ? Text : isLabel ? Labels : Detail;
        for (std::size_t i = 0; i < kSingleRoles.size(); ++i)
            if (role == Detail && mapping_.*kSingleRoles[i] == column)
                role = FirstSingle + static_cast<int>(i);
        auto* roles = cellWidget(row, 1)->findChild<QComboBox*>();
        const QSignalBlocker quiet(roles);
        const bool isLevel =
            isLabel && mapping_.labels->size() > 1 && mapping_.labelColumns != LabelColumns::Separate;
        roles->setItemText(Labels, isLevel ? tr("Labels, level %1").arg(level - mapping_.labels->begin() + 1)
                                           : tr("Labels"));
        roles->setCurrentIndex(role);
        item(row, 0)->setFont(fontOf(role == Detail ? Type::Body : Type::Strong));
    }
}

}  // namespace taxo::ui
