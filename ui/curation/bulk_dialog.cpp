#include "ui/curation/bulk_dialog.h"

#include <QComboBox>

#include "core/editing/labels.h"
#include "ui/curation/edit_dialog.h"
#include "ui/curation/node_picker.h"

namespace taxo::ui {
namespace {

class BulkDialog : public EditDialog {
    Q_DECLARE_TR_FUNCTIONS(BulkDialog)
    using Kind = BulkChange::Kind;

public:
    BulkDialog(Session& session, QWidget* parent, const QString& title, DocumentSource source)
        : EditDialog(session, parent, title, tr("Change labels")),
          session_(session),
          source_(std::move(source)),
          from_(new NodePicker(session, selectedNodes())),
          to_(new NodePicker(session)) {
        kind_->addItems({tr("Set the label"), tr("Add a label"), tr("Remove a label"),
                         tr("Replace a label with another"), tr("Mark as belonging nowhere"),
                         tr("Mark as not labelled")});
        addField(tr("Change"), kind_);
        addField(tr("Label to take away"), from_);
        addField(tr("Label to give"), to_);
        table_ = addTable({tr("Text"), tr("Before"), tr("After")});
        for (NodePicker* picker : {from_, to_}) {
            picker->setFixedHeight(140);
            connect(picker, &NodePicker::chosenChanged, this, [this] { preview(); });
        }
        connect(kind_, &QComboBox::currentIndexChanged, this, [this] { preview(); });
        to_->setFocus();
        preview();
    }

private:
    std::vector<NodeId> selectedNodes() const {
        const auto node = session_.selection().node;
        return node ? std::vector{*node} : std::vector<NodeId>();
    }

    void preview() {
        const auto kind = static_cast<Kind>(kind_->currentIndex());
        const bool takes = kind == Kind::Remove || kind == Kind::Replace;
        const bool gives = kind == Kind::Set || kind == Kind::Add || kind == Kind::Replace;
        from_->parentWidget()->setVisible(takes);
        to_->parentWidget()->setVisible(gives);
        setEdit({});
        table_->clear();
        cancelPreview();
        setSummary(tr("Choose a label."));
        if ((takes && !from_->chosen()) || (gives && !to_->chosen())) return;
        const BulkChange change{kind, from_->chosen().value_or(kRootId), to_->chosen().value_or(kRootId)};
        askForPreview([change, source = source_](
                          const Project& project) { return previewBulk(project, source(project), change); },
                      [this, change](const std::vector<Relabelling>& changes) { present(change, changes); });
    }

    void present(const BulkChange& change, const std::vector<Relabelling>& changes) {
        const Taxonomy& taxonomy = session_.taxonomy();
        std::vector<DocumentId> documents;
        for (const auto& [id, labels] : changes) {
            documents.push_back(id);
            if (documents.size() > kPreviewRows) continue;
            const Document document = readDocument(session_.project(), id);
            addRow(table_, {oneLine(document.text), labelsText(taxonomy, document.annotation.labels),
                            labelsText(taxonomy, labels)});
        }
        setSummary(tr("Texts that would change: %1").arg(countText(changes.size())));
        if (!changes.empty())
            setEdit([change, documents](Project& project) { applyBulk(project, documents, change); });
    }

    Session& session_;
    DocumentSource source_;
    QComboBox* kind_ = new QComboBox;
    NodePicker* from_;
    NodePicker* to_;
    QTreeWidget* table_ = nullptr;
};

}  // namespace

void openBulkDialog(Session& session, QWidget* parent, const QString& title, const DocumentSource& source) {
    (new BulkDialog(session, parent, title, source))->show();
}

}  // namespace taxo::ui
