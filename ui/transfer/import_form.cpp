#include "ui/transfer/import_form.h"

#include <QGridLayout>

namespace taxo::ui {

ImportForm::ImportForm(Session& session)
    : reader_(session),
      taxonomy_(new FileField(tr("Taxonomy file"),
                              session.taxonomy().empty()
                                  ? tr("Optional: without one, the tree comes from the labels")
                                  : tr("Optional: its new nodes are added to the tree"),
                              QFileDialog::AcceptOpen)),
      corpus_(new FileField(tr("Corpus file"), tr("Texts, with or without labels"), QFileDialog::AcceptOpen)),
      empty_(new EmptyState(tr("Drop files here"),
                            tr("Texts in CSV, Excel, JSON, Parquet or plain lines.\nA taxonomy as paths, a "
                               "table, an outline, JSON or SKOS."))) {
    problem_->setAccessibleName(tr("Problem"));
    problem_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    roles_->setFixedWidth(420);
    auto* column = makeColumn(this, {}, 0, 10);
    column->addLayout(makeFiles());
    column->addWidget(problem_);
    column->addLayout(makeRow(nullptr, {roles_, preview_, empty_}, 0, 16), 1);
    column->addWidget(makeOptions());

    connect(taxonomy_, &FileField::changed, this, &ImportForm::refresh);
    connect(corpus_, &FileField::changed, this, [this] {
        hasHeader_.reset();
        sheetName_.clear();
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
    grid->addWidget(makeLabel(tr("Taxonomy"), Type::Strong), 2, 0);
    grid->addWidget(taxonomy_, 2, 1);
    grid->addWidget(taxonomyNote_, 3, 1);
    grid->addWidget(swap, 2, 2);
    return grid;
}

QWidget* ImportForm::makeOptions() {
    encoding_->setAccessibleName(tr("Encoding"));
    encoding_->addItem(tr("Unicode (UTF-8)"), "");
    const std::vector<std::pair<QString, const char*>> encodings{{tr("Western"), "windows-1252"},
                                                                 {tr("Central European"), "windows-1250"},
                                                                 {tr("Cyrillic"), "windows-1251"},
                                                                 {tr("Greek"), "windows-1253"},
                                                                 {tr("Turkish"), "windows-1254"},
                                                                 {tr("Hebrew"), "windows-1255"},
                                                                 {tr("Arabic"), "windows-1256"},
                                                                 {tr("Baltic"), "windows-1257"},
                                                                 {tr("Thai"), "cp874"},
                                                                 {tr("Japanese"), "cp932"},
                                                                 {tr("Simplified Chinese"), "gb18030"},
                                                                 {tr("Traditional Chinese"), "big5"},
                                                                 {tr("Korean"), "cp949"},
                                                                 {tr("Mac"), "macintosh"},
                                                                 {tr("Unicode"), "utf-16le"}};
    for (const auto& [script, name] : encodings)
        encoding_->addItem(QString("%1 (%2)").arg(script, name), name);
    sheet_->setAccessibleName(tr("Sheet"));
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
    makeRow(corpusOptions_, {sheet_, split_, header_, separate_, addLabels_, skipBroken_, overwrite_}, 0, 14);
    auto* options = new QWidget;
    makeRow(options, {encoding_, corpusOptions_, nullptr}, 0, 14);
    return options;
}

ImportRequest ImportForm::request() const {
    const std::string encoding = encoding_->currentData().toString().toStdString();
    return {.taxonomy = taxonomy_->file(),
            .corpus = corpus_->file(),
            .split = split_->currentIndex() > 0
                         ? std::optional(static_cast<Split>(split_->currentIndex() - 1))
                         : std::nullopt,
            .mapping = mapping_,
            .corpusOptions = {.encoding = encoding, .sheet = sheetName_, .header = hasHeader_},
            .taxonomyOptions = {.read = {.encoding = encoding}},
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
    // The import itself can meet such bytes too, past the rows of the preview.
    const QString advice = " Choose one with --encoding";
    const bool needsEncoding = message.contains(advice);
    problem_->setText(needsEncoding ? message.section(advice, 0, 0) + " " +
                                          tr("Choose it below, and check the preview.")
                                    : message);
    problem_->setVisible(!message.isEmpty());
    encoding_->setVisible(needsEncoding || encoding_->currentIndex() > 0);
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
    if (preview.needsEncoding) encoding_->setFocus();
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
