#include "ui/review/queue_table.h"

#include <QHeaderView>
#include <QSpinBox>

#include "core/base/error.h"
#include "core/review/unlabelled.h"
#include "ui/curation/edit_dialog.h"
#include "ui/review/queue_list.h"
#include "ui/review/queue_model.h"
#include "ui/theme/offer.h"

namespace taxo::ui {

QueueTable::QueueTable(Desk& desk) : desk_(desk) {
    table_->setModel(new QueueModel(desk, this));
    styleTable(table_, tr("Queue"));
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table_->horizontalHeader()->setStretchLastSection(false);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    for (const int column : {QueueModel::kScore, QueueModel::kWeight}) {
        table_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Fixed);
        table_->setColumnWidth(column, 88);
    }
    Offer::table(table_, tr("Queue"));
    stack_->addWidget(table_);
    stack_->addWidget(empty_);
    auto* byTraffic = new QCheckBox(tr("By traffic"));
    QPushButton* refresh = makeButton(tr("Refresh"));
    auto* bar = makeRow(nullptr, {purpose_, byTraffic, refresh, acceptAll_}, 10);
    bar->setStretch(0, 1);
    makeColumn(this, {stack_}, 0, 0)->insertLayout(0, bar);
    setFocusProxy(table_);

    connect(byTraffic, &QCheckBox::toggled, this,
            [this](bool on) { desk_.setRanking(on ? Ranking::Traffic : Ranking::Score); });
    connect(refresh, &QPushButton::clicked, &desk, &Desk::refresh);
    connect(acceptAll_, &QPushButton::clicked, this, [this] {
        desk_.activeNumber() == number(QueueKind::Unlabelled) ? proposeAcceptingSure()
                                                              : proposeAcceptingAll();
    });
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid() && isVisible())
                    desk_.session().selectDocument(desk_.item(index.row()).document);
            });
    connect(&desk.session(), &Session::selectionChanged, this, &QueueTable::followSelection);
    connect(&desk, &Desk::rowsChanged, this, &QueueTable::showState);
    connect(&desk, &Desk::rowsChanged, this, &QueueTable::followSelection);
    showState();
}

void QueueTable::showState() {
    const QueueWording wording = wordingOf(desk_.activeNumber());
    purpose_->setText(wording.purpose);
    acceptAll_->setText(desk_.activeNumber() == number(QueueKind::Unlabelled) ? tr("Accept the sure ones…")
                                                                              : tr("Accept all…"));
    acceptAll_->setEnabled(!desk_.rows().empty());
    stack_->setCurrentIndex(desk_.rows().empty() ? 1 : 0);
    if (desk_.active().known())
        empty_->setMessage(tr("Nothing waits here"), wording.advice);
    else
        empty_->setMessage(tr("Not known yet"),
                           tr("This queue is being made. If that was cancelled, choose Refresh."));
}

void QueueTable::followSelection() {
    // Taking the focus makes the first row current without selecting it.
    const int shown = table_->selectionModel()->hasSelection() ? table_->currentIndex().row() : -1;
    if (const int row = desk_.row(); row >= 0 && row != shown) {
        const QModelIndex index = table_->model()->index(row, 0);
        table_->selectionModel()->setCurrentIndex(
            index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        table_->scrollTo(index, QAbstractItemView::PositionAtCenter);
    }
}

ReviewQueue QueueTable::chosenItems() const {
    const QItemSelection selection = table_->selectionModel()->selection();
    const bool several = selection.size() > 1 || (selection.size() == 1 && selection.front().height() > 1);
    ReviewQueue items;
    for (int row = 0; row < std::ssize(desk_.rows()); ++row)
        if (several ? selection.contains(table_->model()->index(row, 0))
                    : desk_.active().waits(desk_.rows()[row]))
            items.push_back(desk_.item(row));
    return items;
}

void QueueTable::proposeAcceptingAll() {
    Session& session = desk_.session();
    ReviewQueue items = chosenItems();
    std::erase_if(items, [](const ReviewItem& item) { return !item.suggested; });
    auto* dialog = new EditDialog(session, this, tr("Accept the suggestions"), tr("Accept"));
    QTreeWidget* preview = dialog->addTable({tr("Text"), tr("Before"), tr("After")});
    for (const ReviewItem& item : std::span(items).first(std::min(kPreviewRows, items.size())))
        addRow(preview,
               {oneLine(readDocument(session.project(), item.document).text),
                labelsText(session.taxonomy(), item.labels), labelsText(session.taxonomy(), item.suggested)});
    dialog->setSummary(tr("Texts that would change: %1. To accept only some, select their rows first.")
                           .arg(countText(items.size())));
    if (!items.empty())
        dialog->setEdit(
            [items](Project& project) {
                acceptAll(project, items, phrase("Accept {} suggestions", items.size()));
            },
            [this] { desk_.advance(); });
    dialog->show();
}

void QueueTable::proposeAcceptingSure() {
    Session& session = desk_.session();
    const auto predictions = session.state().predictions;
    if (!predictions)
        return session.warn(tr("Train a model first, so that there are suggestions to accept."));
    auto* dialog = new EditDialog(session, this, tr("Accept the model's sure labels"), tr("Accept"));
    auto* least = new QSpinBox;
    least->setRange(1, 100);
    least->setSuffix("%");
    dialog->addField(tr("Least confidence"), least);
    QTreeWidget* preview = dialog->addTable({tr("Text"), tr("Label")});
    const auto present = [dialog, preview, predictions, &session](double share,
                                                                  const std::vector<Relabelling>& sure) {
        preview->clear();
        for (const auto& [id, labels] : std::span(sure).first(std::min(kPreviewRows, sure.size())))
            addRow(preview, {oneLine(readDocument(session.project(), id).text),
                             labelsText(session.taxonomy(), labels)});
        dialog->setSummary(tr("Texts that would get a label: %1. These labels are marked as the model's, and "
                              "never count as truth in evaluation.")
                               .arg(countText(sure.size())));
        if (!sure.empty())
            dialog->setEdit([=](Project& project) { acceptSure(project, *predictions, share); });
    };
    connect(least, &QSpinBox::valueChanged, dialog, [=](int percent) {
        const double share = percent / 100.0;
        dialog->setEdit({});
        dialog->askForPreview(
            [=](const Project& project) { return sureSuggestions(project, *predictions, share); },
            [=](const std::vector<Relabelling>& sure) { present(share, sure); });
    });
    least->setValue(95);
    dialog->show();
}

}  // namespace taxo::ui
