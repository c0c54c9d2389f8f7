#include "ui/curation/edit_dialog.h"

#include <QHeaderView>
#include <QPointer>

#include "core/base/error.h"
#include "core/editing/tree.h"

namespace taxo::ui {

EditDialog::EditDialog(Session& session, QWidget* parent, const QString& title, const QString& action)
    : QDialog(parent), session_(session), reader_(session), button_(makeButton(action, Look::Primary)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    setMinimumWidth(560);
    auto* cancel = makeButton(tr("Cancel"));
    auto* column = makeColumn(this, {makeParagraph(title, Type::Large)}, 18, 10);
    column->addLayout(fields_);
    column->addWidget(summary_);
    column->addLayout(preview_, 1);
    column->addWidget(failure_);
    column->addLayout(makeRow(nullptr, {makeLabel(tr("Undo takes this back."), Type::Small, Tone::Muted),
                                        nullptr, cancel, button_}));
    failure_->hide();
    cancel->setAutoDefault(false);
    cancel->setFocusPolicy(Qt::ClickFocus);
    button_->setDefault(true);
    button_->setEnabled(false);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(button_, &QPushButton::clicked, this, &EditDialog::apply);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (!changes.testFlag(Changed::Taxonomy) || !askAgain_ || applying_) return;
        setEdit({});
        if (previewTable_) previewTable_->clear();
        askAgain_();
    });
}

void EditDialog::cancelPreview() {
    reader_.cancel();
    askAgain_ = {};
}

void EditDialog::addField(const QString& caption, QWidget* field) {
    field->setAccessibleName(caption);
    fields_->addWidget(new Section(caption, {field}));
    if (fields_->count() == 1) field->setFocus();
}

QTreeWidget* EditDialog::addTable(const QStringList& headings) {
    QTreeWidget* table = makeList(tr("Preview"), headings);
    table->setMinimumSize(680, 220);
    preview_->addWidget(table);
    previewTable_ = table;
    return table;
}

void EditDialog::setEdit(Session::Work work, Session::Callback done) {
    work_ = std::move(work);
    done_ = std::move(done);
    button_->setEnabled(work_ != nullptr);
}

void EditDialog::apply() {
    applying_ = true;
    button_->setEnabled(false);
    const auto failure = std::make_shared<std::optional<std::string>>();
    session_.edit([failure, work = work_](Project& project) { *failure = failureOf([&] { work(project); }); },
                  [failure, self = QPointer(this), done = done_, &session = session_] {
                      if (!*failure) {
                          if (self) self->accept();
                          if (done) done();
                      } else if (self) {
                          self->applying_ = false;
                          self->failure_->setText(qs(**failure));
                          self->failure_->show();
                          self->button_->setEnabled(self->work_ != nullptr);
                      } else {
                          session.warn(qs(**failure));
                      }
                  });
}

void EditDialog::previewBranch(NodeId node, const QString& summary) {
    QTreeWidget* table = addTable({tr("Text"), tr("Label")});
    reader_.read(
        [node](const Project& project) { return documentsInBranch(project, node); },
        [this, table, summary](const std::vector<DocumentId>& documents) {
            setSummary(summary.arg(countText(documents.size())));
            for (const DocumentId id : std::span(documents).first(std::min(kPreviewRows, documents.size()))) {
                const Document document = readDocument(session_.project(), id);
                addRow(table,
                       {oneLine(document.text), labelsText(session_.taxonomy(), document.annotation.labels)});
            }
        });
}

QString labelsText(const Taxonomy& taxonomy, const std::optional<std::vector<NodeId>>& labels, bool whole) {
    if (!labels) return EditDialog::tr("Not labelled");
    if (labels->empty()) return EditDialog::tr("Belongs nowhere");
    const NodeSet nodes = taxonomy.indices(*labels);
    if (!whole) return namesText(taxonomy, nodes);
    QStringList paths;
    for (const NodeIndex node : nodes) paths << pathText(taxonomy, node);
    return paths.join('\n');
}

QTreeWidget* makeList(const QString& accessibleName, const QStringList& headings) {
    auto* list = new QTreeWidget;
    list->setAccessibleName(accessibleName);
    QStringList capitals;
    for (const QString& heading : headings) capitals << heading.toUpper();
    list->setHeaderLabels(capitals);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->header()->setFont(fontOf(Type::Caption));
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    return list;
}

QTreeWidgetItem* addRow(QTreeWidget* list, const QStringList& cells) {
    auto* row = new QTreeWidgetItem(list, cells);
    for (int column = 0; column < cells.size(); ++column) row->setToolTip(column, plainTip(cells[column]));
    return row;
}

}  // namespace taxo::ui
