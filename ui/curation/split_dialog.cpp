#include "ui/curation/split_dialog.h"

#include <QPlainTextEdit>

#include "core/editing/split.h"
#include "ui/curation/edit_dialog.h"

namespace taxo::ui {
namespace {

class SplitDialog : public EditDialog {
    Q_DECLARE_TR_FUNCTIONS(SplitDialog)

public:
    SplitDialog(Session& session, QWidget* parent, const QString& title, NodeId node)
        : EditDialog(session, parent, title, tr("Split")), session_(session), node_(node) {
        names_->setFixedHeight(90);
        names_->setTabChangesFocus(true);
        addField(tr("New children, one a line"), names_);
        table_ = addTable({tr("Text"), tr("Goes to")});
        connect(names_, &QPlainTextEdit::textChanged, this, [this] { propose(); });
        connect(table_, &QTreeWidget::itemActivated, this,
                [this](QTreeWidgetItem* row) { cycle(table_->indexOfTopLevelItem(row)); });
        propose();
    }

private:
    void propose() {
        std::vector<std::string> parts;
        for (const QString& line : names_->toPlainText().split('\n'))
            if (!line.trimmed().isEmpty()) parts.push_back(line.trimmed().toStdString());
        setEdit({});
        table_->clear();
        cancelPreview();
        setSummary(tr("Name the parts, and each text gets a proposal."));
        if (parts.empty()) return;
        askForPreview(
            [node = node_, parts](const Project& project) { return proposeSplit(project, node, parts); },
            [this](SplitPlan plan) {
                plan_ = std::move(plan);
                for (std::size_t row = 0; row < std::min(kPreviewRows, plan_.assignments.size()); ++row)
                    addRow(table_,
                           {oneLine(readDocument(session_.project(), plan_.assignments[row].document).text),
                            partText(row)});
                offer();
            });
    }

    QString partText(std::size_t row) const {
        const auto part = plan_.assignments[row].part;
        return part ? qs(plan_.parts[*part]) : tr("Stays where it is");
    }

    void cycle(int row) {
        auto& part = plan_.assignments[row].part;
        part = part ? *part + 1 : 0;
        if (part == plan_.parts.size()) part.reset();
        table_->topLevelItem(row)->setText(1, partText(row));
        offer();
    }

    void offer() {
        const auto placed =
            std::ranges::count_if(plan_.assignments, [](const auto& text) { return text.part.has_value(); });
        setSummary(tr("%1 of %2 texts go to a part. Double-click a row to give it the next part.")
                       .arg(countText(placed), countText(plan_.assignments.size())));
        setEdit([plan = plan_](Project& project) { applySplit(project, plan); });
    }

    Session& session_;
    NodeId node_;
    SplitPlan plan_;
    QPlainTextEdit* names_ = new QPlainTextEdit;
    QTreeWidget* table_ = nullptr;
};

}  // namespace

void openSplitDialog(Session& session, QWidget* parent, const QString& title, NodeId node) {
    (new SplitDialog(session, parent, title, node))->show();
}

}  // namespace taxo::ui
