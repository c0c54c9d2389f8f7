#include "ui/transfer/unknown_labels.h"

#include <QCompleter>
#include <QHeaderView>
#include <QLineEdit>
#include <QStringListModel>

#include "ui/theme/widgets.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr int kShownLabels = 2000;
constexpr int kCompletions = 30;

}  // namespace

UnknownLabels::UnknownLabels() {
    styleTable(table_, tr("Labels without a node"));
    table_->setHorizontalHeaderLabels(
        {tr("Label in the file"), tr("Rows"), tr("Nearest node"), tr("What to do")});
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Fixed);
    table_->setColumnWidth(1, 90);

    target_->setAccessibleName(tr("Node to map to"));
    target_->setEditable(true);
    target_->setInsertPolicy(QComboBox::NoInsert);
    target_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    target_->lineEdit()->setPlaceholderText(tr("Type a node's name"));
    auto* completer = new QCompleter(new QStringListModel(this), this);
    completer->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    target_->setCompleter(completer);
    connect(target_->lineEdit(), &QLineEdit::textEdited, this, &UnknownLabels::completeTarget);
    connect(table_, &QTableWidget::currentCellChanged, this, &UnknownLabels::offerTargets);

    const auto button = [this](const QString& text, Choice choice) {
        auto* result = makeButton(text);
        result->setAutoDefault(false);
        connect(result, &QPushButton::clicked, this, [this, choice] { choose(choice); });
        return result;
    };
    auto* actions = makeRow(
        nullptr, {button(tr("Use nearest"), Choice::Nearest), button(tr("Add to the taxonomy"), Choice::Add),
                  button(tr("Leave out"), Choice::Leave), button(tr("Map to:"), Choice::Target)});
    actions->addWidget(target_, 1);
    makeColumn(this, {table_})->addLayout(actions);
}

void UnknownLabels::setLabels(std::vector<UnknownLabel> labels, std::shared_ptr<const Taxonomy> taxonomy) {
    labels_ = std::move(labels);
    taxonomy_ = std::move(taxonomy);
    choices_ = {};
    table_->setRowCount(0);
    table_->setRowCount(std::min(kShownLabels, static_cast<int>(labels_.size())));
    for (int row = 0; row < table_->rowCount(); ++row) {
        const UnknownLabel& label = labels_[row];
        const QStringList cells{
            oneLine(label.label),
            countText(static_cast<double>(label.count)),
            label.candidates.empty()
                ? qs(label.nearest)
                : tr("Ambiguous: %1").arg(oneLine(fmt::format("{}", fmt::join(label.candidates, "; ")))),
            {}};
        for (int column = 0; column < cells.size(); ++column) {
            table_->setItem(row, column, new QTableWidgetItem(cells[column]));
            table_->item(row, column)->setToolTip(plainTip(qs(label.explanation)));
        }
        showChoice(row);
    }
    table_->selectRow(0);
}

void UnknownLabels::offerTargets(int row) {
    target_->clear();
    if (row < 0 || row >= std::ssize(labels_)) return;
    for (const std::string& path : labels_[row].candidates) target_->addItem(qs(path));
    if (!labels_[row].nearest.empty()) target_->addItem(qs(labels_[row].nearest));
}

void UnknownLabels::completeTarget(const QString& typed) {
    QStringList paths;
    for (NodeIndex node = 0; node < taxonomy_->size() && paths.size() < kCompletions; ++node)
        if (qs(taxonomy_->name(node)).contains(typed.section('>', -1).trimmed(), Qt::CaseInsensitive))
            paths << qs(taxonomy_->path(node));
    static_cast<QStringListModel*>(target_->completer()->model())->setStringList(paths);
}

void UnknownLabels::choose(Choice choice) {
    const std::string target = target_->currentText().toStdString();
    if (choice == Choice::Target && !taxonomy_->findPath(target)) {
        target_->setFocus();
        completeTarget(target_->currentText());
        return target_->completer()->complete();
    }
    for (const QModelIndex& index : table_->selectionModel()->selectedRows()) {
        const UnknownLabel& label = labels_[index.row()];
        choices_.mapped.erase(label.label);
        std::erase(choices_.added, label.label);
        if (choice == Choice::Add) choices_.added.push_back(label.label);
        if (choice == Choice::Target) choices_.mapped[label.label] = target;
        if (choice == Choice::Nearest && !label.nearest.empty()) choices_.mapped[label.label] = label.nearest;
        showChoice(index.row());
    }
    if (table_->selectionModel()->selectedRows().size() == 1 && table_->currentRow() + 1 < table_->rowCount())
        table_->selectRow(table_->currentRow() + 1);
    emit edited();
}

void UnknownLabels::showChoice(int row) {
    const std::string& label = labels_[row].label;
    const bool isAdded = std::ranges::count(choices_.added, label) > 0;
    const auto mapped = choices_.mapped.find(label);
    const bool isMapped = mapped != choices_.mapped.end();
    table_->item(row, 3)->setText(isAdded    ? tr("Add")
                                  : isMapped ? tr("Map to %1").arg(qs(mapped->second))
                                             : tr("Leave out"));
    table_->item(row, 3)->setForeground(isAdded || isMapped ? colours().accentText : colours().muted);
}

}  // namespace taxo::ui
