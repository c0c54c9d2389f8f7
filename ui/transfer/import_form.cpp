#include "ui/transfer/import_form.h"

#include <QGridLayout>

namespace taxo::ui {

namespace {

constexpr std::size_t kShownWarnings = 3;

}  // namespace

QString withoutFolder(const std::string& message, const Path& file) {
    const std::size_t folder = file.string().size() - file.filename().string().size();
    return oneLine(message.starts_with(file.string()) ? message.substr(folder) : message);
}

ImportForm::ImportForm(Session& session)
    : reader_(session),
      taxonomy_(new FileField(tr("Taxonomy file"),
                              session.taxonomy().empty()
                                  ? tr("Optional: without one, the tree comes from the labels")
                                  : tr("Optional: its new nodes are added to the tree"),
                              QFileDialog::AcceptOpen)),
      corpus_(new FileField(tr("Corpus file"), tr("Texts, with or without labels"), QFileDialog::AcceptOpen)),
      empty_(new EmptyState) {
    warnings_->setAccessibleName(tr("Notes on the taxonomy"));
    problem_->setAccessibleName(tr("Problem"));
    problem_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    roles_->setFixedWidth(420);
    auto* column = makeColumn(this, {}, 0, 10);
    column->addLayout(makeFiles());

    column->addWidget(problem_);
    column->addLayout(makeRow(nullptr, {roles_, preview_, empty_}, 0, 16), 1);
    column->addWidget(makeOptions());

    connect(taxonomy_, &FileField::changed, this, [this] {
        choices_->reset();
        refresh();
    });
    connect(choices_, &TaxonomyChoices::changed, this, &ImportForm::refresh);
    connect(corpus_, &FileField::changed, this, [this] {
        hasHeader_.reset();
        sheetName_.clear();
        encoding_->setCurrentIndex(0);
        const auto split = splitInName(corpus_->file());
        split_->setCurrentIndex(split ? static_cast<int>(*split) + 1 : 0);
        startAfresh();
    });
    connect(roles_, &ColumnRoles::edited, this, [this] {
        mapping_ = roles_->mapping();
        refresh();
    });
    // The preview holds node indices, so the Reader drops one that the tree has outrun.
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes.testFlag(Changed::Taxonomy) && isVisible()) refresh();
    });
    showPreview({});
}

QLayout* ImportForm::makeFiles() {
    auto* swap = makeButton(tr("Swap"));
    swap->setToolTip(tr("Take the corpus for the taxonomy, and the taxonomy for the corpus"));
    swap->setAutoDefault(false);
    connect(swap, &QPushButton::clicked, this, [this] {
        const QString corpus = corpus_->text();
        setCorpus(taxonomy_->text());
        setTaxonomy(corpus);
    });
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(4);
    for (auto* note : {corpusNote_, taxonomyNote_}) note->setContentsMargins(2, 0, 0, 8);
    grid->addWidget(makeLabel(tr("Corpus"), Type::Strong), 0, 0);
    grid->addWidget(corpus_, 0, 1);
    grid->addWidget(corpusNote_, 1, 1);
    grid->addLayout(makeRow(nullptr, {encoding_, sheet_, nullptr}, 0, 14), 2, 1);
    grid->addWidget(makeLabel(tr("Taxonomy"), Type::Strong), 3, 0);
    grid->addWidget(taxonomy_, 3, 1);
    grid->addWidget(swap, 3, 2);
    grid->addWidget(taxonomyNote_, 4, 1);
    grid->addWidget(choices_, 5, 1);
    grid->addWidget(warnings_, 6, 1);
    return grid;
}

QWidget* ImportForm::makeOptions() {
    sheet_->setAccessibleName(tr("Sheet"));
    sheet_->setToolTip(tr("Sheet"));
    sheet_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    split_->setAccessibleName(tr("Split"));
    split_->addItems({tr("Splits as given, or drawn"), tr("All for training"), tr("All for validation"),
                      tr("All for testing")});
    separate_->setToolTip(tr("Each label column holds a label of its own, and not one level of a path"));
    overwrite_->setToolTip(tr("Where the file and this project disagree on labels or splits, the file wins"));

    connect(encoding_, &QComboBox::currentIndexChanged, this, &ImportForm::startAfresh);
    connect(split_, &QComboBox::currentIndexChanged, this, &ImportForm::refresh);
    connect(addLabels_, &QCheckBox::toggled, this, &ImportForm::refresh);
    connect(skipBroken_, &QCheckBox::toggled, this, &ImportForm::refresh);
    connect(sheet_, &QComboBox::textActivated, this, [this](const QString& name) {
        sheetName_ = name.toStdString();
        hasHeader_.reset();
        startAfresh();
    });
    connect(header_, &QCheckBox::clicked, this, [this](bool checked) {
        hasHeader_ = checked;
        startAfresh();
    });
    connect(separate_, &QCheckBox::clicked, this, [this](bool checked) {
        mapping_.labelColumns = checked ? LabelColumns::Separate : LabelColumns::Levels;
        refresh();
    });
    corpusOptions_ = new QWidget;
    makeRow(corpusOptions_, {split_, header_, separate_, addLabels_, skipBroken_, overwrite_, nullptr}, 0,
            14);
    return corpusOptions_;
}

ImportRequest ImportForm::request() const {
    return {.taxonomy = taxonomy_->file(),
            .corpus = corpus_->file(),
            .split = split_->currentIndex() > 0
                         ? std::optional(static_cast<Split>(split_->currentIndex() - 1))
                         : std::nullopt,
            .mapping = mapping_,
            .corpusOptions = {.encoding = encoding_->encoding(), .sheet = sheetName_, .header = hasHeader_},
            .taxonomyOptions = choices_->options(),
            .labels = {.addAll = addLabels_->isChecked()},
            .skipBrokenRows = skipBroken_->isChecked(),
            .overwrite = overwrite_->isChecked()};
}

void ImportForm::startAfresh() {
    mapping_ = {};
    refresh();
}

void ImportForm::refresh() {
    emit readyChanged(false);
    reader_.read([request = request()](const Project& project) { return previewImport(project, request); },
                 [this](const ImportPreview& preview) { showPreview(preview); });
}

void ImportForm::showProblem(const QString& message) {
    problem_->setText(message);
    problem_->setVisible(!message.isEmpty());
}

void ImportForm::askForEncoding(const QString& cause, bool ofCorpus) {
    showProblem(tr("%1 Choose its encoding, and check the preview.").arg(cause));
    encoding_->setNeeded(ofCorpus);
}

QString ImportForm::corpusSummary(const ImportPreview& preview) const {
    if (preview.rows.empty()) return {};
    const auto labelled =
        std::ranges::count_if(preview.rows, [](const PreviewRow& row) { return row.labels.has_value(); });
    QString summary = tr("Of the first %1 rows, %2 are labelled.")
                          .arg(countText(static_cast<double>(preview.rows.size())),
                               countText(static_cast<double>(labelled)));
    if (!preview.unknownLabels.empty())
        summary += " " + tr("Labels without a node: %1. You can map or add them after the import.")
                             .arg(preview.unknownLabels.size());
    if (preview.growsTree && labelled > 0) summary += " " + tr("The tree comes from the labels.");
    return summary;
}

void ImportForm::showPreview(const ImportPreview& preview) {
    const bool hasRows = !preview.rows.empty();
    const bool hasContent = hasRows || preview.fileNodes > 0;
    const bool lacksText = hasRows && preview.mapping.text->empty() && preview.mapping.id->empty();
    showProblem(lacksText && preview.problem.empty() ? tr("Choose the column that holds the text.")
                                                     : qs(preview.problem));
    const bool ofTaxonomy = !preview.needsEncoding.empty() && preview.needsEncoding == taxonomy_->file();
    encoding_->setNeeded(false);
    if (!preview.needsEncoding.empty()) askForEncoding(qs(preview.problem), !ofTaxonomy);
    choices_->showOffer(preview.offer, ofTaxonomy);
    QStringList warnings;
    for (const std::string& warning : preview.warnings | std::views::take(kShownWarnings))
        warnings << withoutFolder(warning, taxonomy_->file());
    warnings_->setText(warnings.join('\n'));
    warnings_->setVisible(!warnings.isEmpty());
    taxonomyNote_->setText(preview.fileNodes == 0
                               ? QString()
                               : tr("Read as %1: %2 nodes, %3 of them new.")
                                     .arg(qs(preview.taxonomyLayout),
                                          countText(static_cast<double>(preview.fileNodes)),
                                          countText(static_cast<double>(preview.newNodes))));
    corpusNote_->setText(corpusSummary(preview));
    roles_->showPreview(preview);
    preview_->showPreview(preview);
    roles_->setVisible(hasRows);
    preview_->setVisible(hasContent);
    empty_->setVisible(!hasContent);
    empty_->setMessage(preview.problem.empty() ? tr("Drop files here") : tr("Nothing to preview yet"),
                       preview.problem.empty() ? tr("Texts in CSV, Excel, JSON, Parquet or plain lines.\nA "
                                                    "taxonomy as paths, a table, an outline, JSON or SKOS.")
                                               : QString());

    corpusOptions_->setVisible(hasRows);
    sheet_->clear();
    for (const std::string& name : preview.sheets) sheet_->addItem(qs(name));
    sheet_->setCurrentText(qs(preview.sheet));
    sheet_->setVisible(preview.sheets.size() > 1);
    header_->setChecked(preview.hasHeader);
    header_->setVisible(preview.format == "csv" || preview.format == "xlsx");
    separate_->setChecked(preview.mapping.labelColumns == LabelColumns::Separate);
    separate_->setVisible(hasRows && preview.mapping.labels->size() > 1);
    addLabels_->setVisible(!preview.growsTree);
    emit readyChanged(hasContent && !lacksText && preview.problem.empty());
}

}  // namespace taxo::ui
