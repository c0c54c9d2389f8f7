#include "ui/transfer/import_dialog.h"

#include <QDragEnterEvent>
#include <QMimeData>

#include "core/formats/text_input.h"
#include "core/transfer/export.h"
#include "ui/theme/file_dialogs.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kListedNotes = 5;

QStringList localFiles(const QMimeData& data) {
    QStringList files;
    for (const QUrl& url : data.urls())
        if (url.isLocalFile()) files << url.toLocalFile();
    return files;
}

QString notesOf(const ImportReport& report, const ImportRequest& request) {
    QStringList notes;
    for (const std::string& warning : report.warnings | std::views::take(kListedNotes))
        notes << withoutFolder(warning,
                               warning.starts_with(request.corpus.string()) && !request.corpus.empty()
                                   ? request.corpus
                                   : request.taxonomy);
    if (report.warnings.size() > kListedNotes)
        notes << ImportDialog::tr("Further warnings: %1.").arg(report.warnings.size() - kListedNotes);
    for (const SetAsideRow& row : report.setAsideRows | std::views::take(kListedNotes))
        notes << ImportDialog::tr("Line %1 is set aside, since %2").arg(row.line).arg(oneLine(row.reason));
    return notes.join('\n');
}

}  // namespace

ImportDialog::ImportDialog(Session& session, QWidget* parent)
    : QDialog(parent), session_(session), sorter_(session), form_(new ImportForm(session)) {
    setWindowTitle(tr("Import"));
    setAttribute(Qt::WA_DeleteOnClose);
    setAcceptDrops(true);
    setSurface(this, Surface::Panel);
    resize(1100, 680);
    pages_->addWidget(form_);
    pages_->addWidget(makeResultPage());
    progress_->setAccessibleName(tr("Progress of the import"));
    progress_->setTextVisible(false);
    progress_->setFixedWidth(220);
    cancel_->setAutoDefault(false);
    saveSetAside_->setAutoDefault(false);
    proceed_->setDefault(true);
    makeColumn(this, {pages_, makeDivider()}, 18, 12)
        ->addLayout(makeRow(nullptr, {saveSetAside_, nullptr, progress_, cancel_, proceed_}));

    connect(form_, &ImportForm::readyChanged, this, [this](bool ready) {
        ready_ = ready;
        updateButtons();
    });
    connect(unknown_, &UnknownLabels::edited, this, &ImportDialog::updateButtons);
    connect(proceed_, &QPushButton::clicked, this, &ImportDialog::proceed);
    connect(cancel_, &QPushButton::clicked, this, &ImportDialog::reject);
    connect(saveSetAside_, &QPushButton::clicked, this, &ImportDialog::saveSetAside);
    updateButtons();
}

QWidget* ImportDialog::makeResultPage() {
    auto* page = new QWidget;
    notes_->setAccessibleName(tr("Notes on the import"));
    notes_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    unknownSection_ =
        new Section(tr("Labels without a node"),
                    {makeParagraph(tr("Their texts were kept. Select labels, and say what they mean."),
                                   Type::Body, Tone::Muted),
                     unknown_});
    auto* column = makeColumn(page, {title_, counts_, notes_}, 0, 16);
    column->addWidget(unknownSection_, 1);
    column->addStretch();
    return page;
}

void ImportDialog::addFiles(const QStringList& files) {
    if (files.isEmpty()) return;
    const auto sort = [files](const Project&) {
        std::pair<QStringList, QStringList> sorted;
        for (const QString& file : files)
            (looksLikeTaxonomy(pathOf(file)) ? sorted.first : sorted.second) << file;
        return sorted;
    };
    sorter_.read(sort, [this](std::pair<QStringList, QStringList> sorted) {
        auto& [taxonomies, corpora] = sorted;
        if (job_ != nullptr || (report_ && hasChoices())) {
            waiting_ << taxonomies << corpora;
            return;
        }
        if (report_) showNextFile();
        if (!taxonomies.isEmpty()) form_->setTaxonomy(taxonomies.takeFirst());
        if (!corpora.isEmpty()) form_->setCorpus(corpora.takeFirst());
        waiting_ << taxonomies << corpora;
    });
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    if (!localFiles(*event->mimeData()).isEmpty()) event->acceptProposedAction();
}

void ImportDialog::dropEvent(QDropEvent* event) {
    addFiles(localFiles(*event->mimeData()));
}

void ImportDialog::reject() {
    job_ != nullptr ? job_->cancel() : QDialog::reject();
}

bool ImportDialog::hasChoices() const {
    return !unknown_->choices().mapped.empty() || !unknown_->choices().added.empty();
}

void ImportDialog::proceed() {
    if (!report_) return start(form_->request());
    if (hasChoices()) {
        // A second import finds the same documents, and gives them the labels that now have nodes.
        ImportRequest again = request_;
        again.taxonomy.clear();
        again.mapping = report_->mapping;
        again.labels = unknown_->choices();
        return start(again);
    }
    if (waiting_.isEmpty()) return accept();
    showNextFile();
    addFiles({waiting_.takeFirst()});
}

void ImportDialog::start(const ImportRequest& request) {
    request_ = request;
    const auto report = std::make_shared<ImportReport>();
    // The corpus may turn out not to be UTF-8 past the rows of the preview.
    const auto undecodable = std::make_shared<std::string>();
    job_ = session_.jobs().run(tr("Importing"), [=](Project& project, const Progress& progress) {
        try {
            *report = importFiles(project, request, progress);
        } catch (const EncodingError& error) {
            throw Error(*undecodable = error.cause());
        }
    });
    connect(job_, &Job::progressed, this,
            [this] { progress_->setValue(static_cast<int>(100 * job_->fraction())); });
    connect(job_, &Job::succeeded, this, [this, report] { showResult(report); });
    connect(job_, &Job::failed, this, [this, undecodable](const QString& message) {
        undecodable->empty() ? form_->showProblem(message) : form_->askForEncoding(message, true);
    });
    connect(job_, &Job::ended, this, [this] {
        job_ = nullptr;
        updateButtons();
        proceed_->setFocus();
    });
    progress_->setValue(0);
    updateButtons();
}

void ImportDialog::showResult(std::shared_ptr<const ImportReport> report) {
    report_ = std::move(report);
    const auto figure = [](std::int64_t count, const QString& name) {
        return FigureRow::Figure{countText(static_cast<double>(count)), name};
    };
    std::vector<FigureRow::Figure> figures;
    if (!request_.corpus.empty())
        figures = {figure(report_->read, tr("rows read")), figure(report_->added, tr("added")),
                   figure(report_->changed, tr("changed")), figure(report_->unchanged, tr("unchanged")),
                   figure(report_->setAside, tr("set aside"))};
    figures.push_back(figure(report_->nodesAdded, tr("new nodes")));
    counts_->setFigures(figures);
    title_->setText(
        tr("Imported %1")
            .arg(qs((request_.corpus.empty() ? request_.taxonomy : request_.corpus).filename().string())));
    notes_->setText(notesOf(*report_, request_));
    unknown_->setLabels(report_->unknownLabels, session_.state().taxonomy);
    unknownSection_->setVisible(!report_->unknownLabels.empty());
    pages_->setCurrentIndex(1);
}

void ImportDialog::showNextFile() {
    report_.reset();
    form_->setTaxonomy({});
    form_->setCorpus({});
    pages_->setCurrentWidget(form_);
    updateButtons();
}

void ImportDialog::saveSetAside() {
    const Path suggestion = Path(request_.corpus).replace_extension().string() + "-set-aside.csv";
    askToSave(this, tr("Save the rows set aside"), qs(suggestion.string()),
              tr("CSV (*.csv);;Excel workbook (*.xlsx);;JSON Lines (*.jsonl)"),
              [this, report = report_](const QString& file) {
                  Job* job =
                      session_.jobs().run(tr("Saving"), [report, file](Project& project, const Progress&) {
                          refuseProjectAsTarget(project, pathOf(file));
                          saveSetAsideRows(*report, pathOf(file));
                      });
                  connect(job, &Job::succeeded, &session_,
                          [&session = session_, file] { session.say(tr("Saved %1").arg(file)); });
              });
}

void ImportDialog::updateButtons() {
    const bool isRunning = job_ != nullptr;
    pages_->setEnabled(!isRunning);
    progress_->setVisible(isRunning);
    cancel_->setVisible(isRunning || !report_);
    saveSetAside_->setVisible(report_ && report_->setAside > 0);
    proceed_->setEnabled(!isRunning && (report_ || ready_));
    proceed_->setText(!report_       ? tr("Import")
                      : hasChoices() ? tr("Apply")
                      : waiting_.isEmpty()
                          ? tr("Done")
                          : tr("Next: %1").arg(literal(QFileInfo(waiting_.first()).fileName())));
}

}  // namespace taxo::ui
