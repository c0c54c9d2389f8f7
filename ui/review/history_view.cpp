#include "ui/review/history_view.h"

#include <QCache>
#include <QDateTime>
#include <QHeaderView>

#include "core/editing/story.h"
#include "core/store/undo.h"
#include "ui/curation/edit_dialog.h"
#include "ui/theme/offer.h"

namespace taxo::ui {
namespace {

/// The newest step is first.
class StepModel : public QAbstractTableModel {
public:
    enum Column { kWhy, kWhen, kWho, kColumns };

    StepModel(Session& session, QObject* parent) : QAbstractTableModel(parent), session_(session) {
        connect(&session, &Session::changed, this, [this] {
            const int added = static_cast<int>(number(session_.state().position)) - count_;
            if (added <= 0) return;
            beginInsertRows({}, 0, added - 1);
            count_ += added;
            endInsertRows();
        });
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : kColumns; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
        const int id = count_ - index.row();
        if (!steps_.contains(id)) steps_.insert(id, new Step(readStep(session_.project(), StepId{id})));
        const Step& step = *steps_[id];
        const QString text = index.column() == kWhy   ? oneLine(step.why)
                             : index.column() == kWho ? qs(step.author)
                                                      : QDateTime::fromString(qs(step.time), Qt::ISODate)
                                                            .toLocalTime()
                                                            .toString("yyyy-MM-dd hh:mm");
        return role == Qt::DisplayRole ? text : plainTip(text);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        const QStringList headings{HistoryView::tr("Why"), HistoryView::tr("When"), HistoryView::tr("Who")};
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headings[section].toUpper()
                                                                        : QVariant();
    }

private:
    Session& session_;
    int count_ = 0;
    mutable QCache<int, Step> steps_{500};
};

}  // namespace

HistoryView::HistoryView(Session& session)
    : session_(session),
      reader_(session),
      changes_(makeList(tr("Changes"), {tr("What"), tr("Before"), tr("After")})),
      revert_(makeButton(tr("Revert this step"))) {
    steps_->setModel(new StepModel(session, this));
    styleTable(steps_, tr("History"));
    steps_->horizontalHeader()->setStretchLastSection(false);
    steps_->horizontalHeader()->setSectionResizeMode(StepModel::kWhy, QHeaderView::Stretch);
    steps_->setColumnWidth(StepModel::kWhen, 140);
    steps_->setColumnWidth(StepModel::kWho, 80);
    changes_->setTextElideMode(Qt::ElideLeft);
    Offer::table(steps_, tr("History"));
    auto* column = makeColumn(this, {}, 0, 0);
    column->addLayout(
        makeRow(nullptr,
                {makeLabel(tr("Nothing is ever dropped from the history. Undo adds a step too."), Type::Body,
                           Tone::Muted),
                 nullptr, revert_},
                10));
    column->addLayout(makeRow(nullptr, {steps_, changes_}));
    setFocusProxy(steps_);
    revert_->setEnabled(false);
    connect(steps_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &HistoryView::showChanges);
    connect(revert_, &QPushButton::clicked, this, &HistoryView::revertChosen);
    connect(changes_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
        if (const auto id = row ? row->data(0, Qt::UserRole).toLongLong() : 0)
            session_.selectDocument(DocumentId{id});
    });
}

std::optional<StepId> HistoryView::chosenStep() const {
    const QModelIndex index = steps_->currentIndex();
    return index.isValid() ? std::optional(StepId{steps_->model()->rowCount() - index.row()}) : std::nullopt;
}

void HistoryView::showChanges() {
    const auto step = chosenStep();
    revert_->setEnabled(step.has_value());
    changes_->clear();
    if (!step) return;
    reader_.read([step](const Project& project) { return tellStep(project, *step, kPreviewRows); },
                 [this](const std::vector<ToldChange>& told) {
                     for (const ToldChange& change : told)
                         addRow(changes_,
                                {oneLine(change.subject), oneLine(change.before), oneLine(change.after)})
                             ->setData(0, Qt::UserRole,
                                       static_cast<qlonglong>(change.document.value_or(DocumentId{})));
                 });
}

void HistoryView::revertChosen() {
    const auto skipped = std::make_shared<std::int64_t>();
    session_.edit(
        [skipped, step = chosenStep().value()](Project& project) {
            *skipped = revert(project, step).skipped;
        },
        [skipped, &session = session_] {
            session.say(*skipped == 0
                            ? tr("Reverted.")
                            : tr("Reverted, but for %1 that changed again since.").arg(countText(*skipped)));
        });
}

}  // namespace taxo::ui
