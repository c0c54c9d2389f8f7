#pragma once

#include <QCheckBox>

#include "ui/session/session.h"
#include "ui/theme/widgets.h"
#include "ui/transfer/column_roles.h"
#include "ui/transfer/preview_table.h"
#include "ui/transfer/taxonomy_choices.h"

namespace taxo::ui {

/// A message about the file, on one line and with only the file's name at its start.
QString withoutFolder(const std::string& message, const Path& file);

/// The files of an import and how to read them, with a preview that follows every choice.
class ImportForm : public QWidget {
    Q_OBJECT
public:
    explicit ImportForm(Session& session);

    void setTaxonomy(const QString& file) { taxonomy_->setText(file); }
    void setCorpus(const QString& file) { corpus_->setText(file); }
    ImportRequest request() const;
    /// Shows why the import itself failed.
    void showProblem(const QString& message);
    void askForEncoding(const QString& cause, bool ofCorpus);

signals:
    void readyChanged(bool ready);

private:
    QLayout* makeFiles();
    QWidget* makeOptions();
    /// What was chosen for other rows or columns no longer applies.
    void startAfresh();
    void refresh();
    void showPreview(const ImportPreview& preview);
    QString corpusSummary(const ImportPreview& preview) const;

    Reader reader_;
    Mapping mapping_;
    std::optional<bool> hasHeader_;
    std::string sheetName_;

    FileField* taxonomy_;
    FileField* corpus_;
    ElidedLabel* taxonomyNote_ = new ElidedLabel(Type::Small, Tone::Muted);
    ElidedLabel* corpusNote_ = new ElidedLabel(Type::Small, Tone::Muted);
    QLabel* warnings_ = makeParagraph({}, Type::Small, Tone::Muted);
    QLabel* problem_ = makeParagraph({}, Type::Body, Tone::Warning);
    ColumnRoles* roles_ = new ColumnRoles;
    PreviewTable* preview_ = new PreviewTable;
    EmptyState* empty_;
    QWidget* corpusOptions_ = nullptr;
    TaxonomyChoices* choices_ = new TaxonomyChoices;
    EncodingBox* encoding_ = new EncodingBox(tr("Encoding"));
    QComboBox* sheet_ = new QComboBox;
    QComboBox* split_ = new QComboBox;
    QCheckBox* header_ = new QCheckBox(tr("Has a &header"));
    QCheckBox* separate_ = new QCheckBox(tr("A &label per column"));
    QCheckBox* addLabels_ = new QCheckBox(tr("&Add unknown labels"));
    QCheckBox* skipBroken_ = new QCheckBox(tr("Skip &broken rows"));
    QCheckBox* overwrite_ = new QCheckBox(tr("&Replace my corrections"));
};

}  // namespace taxo::ui
