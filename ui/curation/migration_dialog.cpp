#include "ui/curation/migration_dialog.h"

#include <QHeaderView>

#include "core/editing/migration.h"
#include "core/formats/taxonomy_reader.h"
#include "ui/curation/edit_dialog.h"
#include "ui/theme/file_dialogs.h"

namespace taxo::ui {
namespace {

constexpr int kRowsOfAKind = 2000;

class MigrationDialog : public EditDialog {
    Q_DECLARE_TR_FUNCTIONS(MigrationDialog)

public:
    MigrationDialog(Session& session, QWidget* parent, const Path& file)
        : EditDialog(session, parent, tr("Migrate to %1").arg(qs(file.filename().string())), tr("Migrate")),
          session_(session),
          why_(phrase("Migrate to {}", file.filename().string())),
          table_(addTable({tr("Change"), tr("Today"), tr("New version"), tr("Texts")})) {
        resize(1000, 620);
        for (const int column : {0, 3})
            table_->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
        table_->setTextElideMode(Qt::ElideLeft);
        connect(table_, &QTreeWidget::itemChanged, this, [this] { offer(); });
        setSummary(tr("Reading the file…"));
        askForPreview(
            [file](const Project& project) {
                Planned planned;
                planned.failure = failureOf([&] {
                    planned.migration = planMigration(project, readTaxonomy(file).taxonomy);
                    planned.changes = differences(planned.migration);
                });
                return planned;
            },
            [this](Planned planned) {
                if (planned.failure) return setSummary(qs(*planned.failure));
                migration_ = std::make_shared<const Migration>(std::move(planned.migration));
                list(planned.changes);
            });
    }

private:
    struct Planned {
        Migration migration;
        std::vector<NodeDifference> changes;
        std::optional<std::string> failure;
    };

    void list(const std::vector<NodeDifference>& changes) {
        const std::array kinds{tr("Added"), tr("Renamed"), tr("Moved"), tr("Merged"), tr("Removed")};
        std::array<int, 5> counts{};
        const QSignalBlocker filling(table_);
        guesses_.clear();  // Their rows went with the earlier preview.
        // What touches labels comes first.
        for (const NodeDifference& change : changes | std::views::reverse) {
            if (++counts[number(change.kind)] > kRowsOfAKind) continue;
            const bool guessed = change.old && migration_->guessed[*change.old];
            auto* row = addRow(table_, {guessed ? tr("%1 (a guess)").arg(kinds[number(change.kind)])
                                                : kinds[number(change.kind)],
                                        change.old ? pathText(*migration_->old, *change.old) : "",
                                        change.next ? pathText(migration_->next, *change.next) : "",
                                        change.old ? countText(migration_->documents[*change.old]) : ""});
            if (!guessed) continue;
            row->setCheckState(0, Qt::Checked);
            guesses_.emplace_back(row, *change.old);
        }
        QStringList totals;
        for (std::size_t kind = 0; kind < kinds.size(); ++kind)
            totals << tr("%1: %2").arg(kinds[kind], countText(counts[kind]));
        setSummary(totals.join("  ·  ") + '\n' +
                   tr("Untick a guess to turn it down. Texts of removed nodes go to the nearest ancestor. "
                      "They, and those that follow a guess, wait in Review."));
        offer();
    }

    void offer() {
        std::vector<bool> rejected(migration_->guessed.size());
        for (const auto& [row, node] : guesses_)
            if (row->checkState(0) == Qt::Unchecked) rejected[node] = true;

        const auto waiting = std::make_shared<std::int64_t>();
        setEdit(
            [planned = migration_, rejected, waiting, why = why_](Project& project) {
                Migration chosen = *planned;
                rejectGuesses(chosen, rejected);
                *waiting = applyMigration(project, chosen, why);
            },
            [waiting, &session = session_] {
                session.say(tr("Migrated. Texts that wait in Review: %1").arg(countText(*waiting)));
            });
    }

    Session& session_;
    std::string why_;
    QTreeWidget* table_;
    std::shared_ptr<const Migration> migration_;
    std::vector<std::pair<QTreeWidgetItem*, NodeIndex>> guesses_;
};

}  // namespace

void chooseMigration(Session& session, QWidget* parent) {
    askToOpen(
        parent, MigrationDialog::tr("New version of the taxonomy"), {},
        [&session, parent](const QString& file) { openMigrationDialog(session, parent, pathOf(file)); });
}

void openMigrationDialog(Session& session, QWidget* parent, const Path& file) {
    (new MigrationDialog(session, parent, file))->show();
}

}  // namespace taxo::ui
