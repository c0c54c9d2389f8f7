#include "ui/transfer/export_dialog.h"

#include <QFormLayout>
#include <nlohmann/json.hpp>

namespace taxo::ui {
namespace {

void startExport(Session& session, const ExportRequest& request) {
    const auto report = std::make_shared<ExportReport>();
    Job* job = session.jobs().run(ExportDialog::tr("Exporting"),
                                  [request, report](Project& project, const Progress& progress) {
                                      *report = exportFile(project, request, progress);
                                  });
    QObject::connect(job, &Job::succeeded, &session, [&session, request, report] {
        session.say(
            ExportDialog::tr("Saved %1. %2")
                .arg(qs(request.file.string()), qs(fmt::format("{}", fmt::join(report->notes, " ")))));
    });
}

void scoreAndExport(Session& session, const ExportRequest& request) {
    const auto run = std::make_shared<std::optional<RunId>>();
    Job* check = session.jobs().run(
        ExportDialog::tr("Exporting"),
        [request, run](Project& project, const Progress&) { *run = runToScoreFirst(project, request); });
    QObject::connect(check, &Job::succeeded, &session, [&session, request, run] {
        if (!*run) return startExport(session, request);
        Job* scoring = session.jobs().runInWorker(ExportDialog::tr("Predicting new documents"),
                                                  {{"job", "score"}, {"run", **run}});
        QObject::connect(scoring, &Job::succeeded, &session,
                         [&session, request] { startExport(session, request); });
    });
}

}  // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent)
    : QDialog(parent),
      session_(session),
      file_(new FileField(tr("File to write"), {}, QFileDialog::AcceptSave)) {
    setWindowTitle(tr("Export"));
    setAttribute(Qt::WA_DeleteOnClose);
    setSurface(this, Surface::Panel);
    setMinimumWidth(620);
    what_->addItems({tr("Documents and their labels"), tr("Predictions"), tr("History"), tr("Taxonomy")});
    split_->addItems({tr("All documents"), tr("Training split"), tr("Validation split"), tr("Test split")});
    what_->setAccessibleName(tr("What to export"));
    format_->setAccessibleName(tr("Format"));
    split_->setAccessibleName(tr("Documents to export"));
    note_->setAlignment(Qt::AlignTop);
    auto* form = new QFormLayout;
    form->addRow(tr("&What"), what_);
    form->addRow(tr("F&ormat"), format_);
    form->addRow(tr("&Documents"), split_);
    form->addRow(tr("&File"), file_);
    form->addRow(QString(), note_);
    auto* cancel = makeButton(tr("Cancel"));
    export_->setDefault(true);
    auto* column = makeColumn(this, {}, 18, 12);
    column->addLayout(form);
    column->addLayout(makeRow(nullptr, {nullptr, cancel, export_}));
    resize(660, 280);

    connect(what_, &QComboBox::currentIndexChanged, this, &ExportDialog::offerFormats);
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::suggestFile);
    connect(split_, &QComboBox::currentIndexChanged, this, &ExportDialog::suggestFile);
    connect(file_, &FileField::changed, this, &ExportDialog::followExtension);
    connect(cancel, &QPushButton::clicked, this, &ExportDialog::reject);
    connect(export_, &QPushButton::clicked, this, &ExportDialog::accept);
    offerFormats();
}

ExportKind ExportDialog::kind() const {
    return static_cast<ExportKind>(what_->currentIndex());
}

ExportRequest ExportDialog::request() const {
    const bool hasSplit = split_->isEnabled() && split_->currentIndex() > 0;
    return {kind(), file_->file(), formats_[format_->currentIndex()].name,
            hasSplit ? std::optional(static_cast<Split>(split_->currentIndex() - 1)) : std::nullopt};
}

void ExportDialog::offerFormats() {
    formats_ = exportFormats(kind());
    const QSignalBlocker quiet(format_);
    format_->clear();
    for (const ExportFormat& format : formats_)
        format_->addItem(QString("%1 (.%2)").arg(qs(format.title), qs(format.extension)));
    split_->setEnabled(kind() == ExportKind::Corpus || kind() == ExportKind::Predictions);
    suggestFile();
}

void ExportDialog::suggestFile() {
    constexpr std::array kWords{"labels", "predictions", "history", "taxonomy"};
    Path file = file_->file();
    if (file.empty() || file_->text() == suggested_) {
        const auto split = request().split;
        file = fmt::format("{}-{}.x", absolute(session_.file()).replace_extension().string(),
                           split ? splitName(*split) : kWords.at(what_->currentIndex()));
        suggested_ = qs(file.replace_extension(formats_[format_->currentIndex()].extension).string());
    }
    file_->setText(qs(file.replace_extension(formats_[format_->currentIndex()].extension).string()));
    describeChoice();
}

void ExportDialog::followExtension() {
    const std::string extension = QFileInfo(file_->text()).suffix().toLower().toStdString();
    const auto format = std::ranges::find(formats_, extension, &ExportFormat::extension);
    if (format != formats_.end() && formats_[format_->currentIndex()].extension != extension) {
        const QSignalBlocker quiet(format_);
        format_->setCurrentIndex(static_cast<int>(format - formats_.begin()));
    }
    describeChoice();
}

void ExportDialog::describeChoice() {
    const bool lacksRun = kind() == ExportKind::Predictions && !session_.state().run;
    const bool replaces = QFileInfo::exists(file_->text());
    const QStringList contents{
        tr("Ids, texts, today's labels, splits and the other columns. It imports back unchanged."),
        tr("Each document's labels, beside what the current run predicts."),
        tr("Every edit: who, when, before, after and why."), tr("Today's tree.")};
    note_->setText(lacksRun   ? tr("There is no model yet. Train one first.")
                   : replaces ? tr("This file exists, and will be replaced.")
                              : contents[what_->currentIndex()]);
    setTone(note_, lacksRun || replaces ? Tone::Warning : Tone::Muted);
    export_->setText(replaces ? tr("Replace") : tr("Export"));
    export_->setEnabled(!lacksRun && !file_->text().isEmpty());
}

void ExportDialog::accept() {
    scoreAndExport(session_, request());
    QDialog::accept();
}

}  // namespace taxo::ui
