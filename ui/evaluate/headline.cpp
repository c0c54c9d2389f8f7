#include "ui/evaluate/headline.h"

#include "core/listing/figure_filters.h"

namespace taxo::ui {
namespace {

enum ScopeChoice { Test, Validation, CrossValidated };

QString explanationOf(const MetricField& field, const PaperRule& paper) {
    const QString byPaper =
        Headline::tr("\nBy the paper's rule (each node at 0.5 or more, Macro-F1 over all nodes): %1");
    if (field.member == &Metrics::microF1)
        return Headline::tr("F1 over all labels and their ancestors together.") +
               byPaper.arg(paper.microF1, 0, 'f', 1);
    if (field.member == &Metrics::macroF1)
        return Headline::tr("The mean F1 of the nodes, so a rare one counts as much as a frequent one.") +
               byPaper.arg(paper.macroF1, 0, 'f', 1);
    if (field.member == &Metrics::exactMatch)
        return Headline::tr("The share of texts that get exactly their labels.");
    return field.member == &Metrics::precision
               ? Headline::tr("The share of the predicted nodes, ancestors included, that are right.")
               : Headline::tr("The share of the labelled nodes, ancestors included, that are found.");
}

QWidget* makeMetric(const MetricField& field, const Evaluation& evaluation) {
    const auto& [value, low, high] = evaluation.estimate;
    const auto decimal = [&](const Metrics& metrics) {
        return QString::number(metrics.*field.member, 'f', 1);
    };
    QLabel* interval = makeLabel(decimal(low) + u'–' + decimal(high), Type::Small, Tone::Muted);
    interval->setContentsMargins(0, 5, 0, 0);
    auto* cell = new QWidget;
    makeColumn(cell, {makeLabel(qs(field.name()), Type::Caption, Tone::Muted)}, 0, 0)
        ->addLayout(makeRow(nullptr, {makeLabel(decimal(value), Type::Figure), interval, nullptr}, 0, 6));
    cell->setToolTip(plainTip(explanationOf(field, evaluation.paperRule) +
                              Headline::tr("\nThe range is the 95% bootstrap interval.")));
    return cell;
}

QString notesOn(const HeldOut& cases, const Evaluation& evaluation) {
    QStringList notes;
    if (evaluation.precisionTarget)
        notes << Headline::tr("Doubtful labels back off, for a target of %1 precision.")
                     .arg(percentText(*evaluation.precisionTarget, 1));
    if (evaluation.editedTestLabels > 0)
        notes << Headline::tr(
                     "Test labels edited since this run: %1. Agreeing with a model raises its score without "
                     "making it better.")
                     .arg(countText(evaluation.editedTestLabels));
    if (cases.unscored() > 0)
        notes << Headline::tr("Labelled texts left out, since they are newer than these predictions: %1.")
                     .arg(countText(cases.unscored()));
    if (evaluation.paperRule.inconsistentTexts > 0)
        notes << Headline::tr("Texts that get a node without its parent: %1.")
                     .arg(countText(evaluation.paperRule.inconsistentTexts));
    return notes.join(' ');
}

}  // namespace

void crossValidate(Session& session) {
    const QString title = Headline::tr("Cross-validating run %1").arg(number(session.state().run->id));
    if (std::ranges::any_of(session.jobs().all(), [&](const Job* job) { return job->title() == title; }))
        return;
    Job* job = session.jobs().runInWorker(title, session.request("cross_validate"));
    QObject::connect(job, &Job::succeeded, &session, [&session] {
        session.figures().setScope(PredictionSource::CrossValidation, std::nullopt);
    });
}

Headline::Headline(Session& session)
    : session_(session),
      figures_(makeRow(nullptr, {}, 0, 22)),
      scope_(new QComboBox),
      weighting_(new Segments({tr("Texts"), tr("Traffic")})),
      note_(makeParagraph({}, Type::Small, Tone::Warning)) {
    scope_->setAccessibleName(tr("Texts to judge on"));
    scope_->addItems({tr("Test split"), tr("Validation split"), tr("All, cross-validated")});
    scope_->setToolTip(
        plainTip(tr("Cross-validation predicts every labelled text with a model that didn't train on it.")));
    weighting_->setAccessibleName(tr("Weights"));
    weighting_->setToolTip(plainTip(tr("Count each text once, or by its traffic")));
    // The figures are cut off before they would widen the window.
    auto* strip = new QWidget;
    strip->setLayout(figures_);
    strip->setMinimumSize(1, 44);
    QHBoxLayout* row = makeRow(nullptr, {strip, weighting_, scope_});
    row->setStretch(0, 1);
    QVBoxLayout* column = makeColumn(this, {note_}, 0, 4);
    column->insertLayout(0, row);
    column->setContentsMargins(14, 9, 14, 7);
    note_->hide();
    connect(scope_, &QComboBox::activated, this, &Headline::chooseScope);
    connect(weighting_, &Segments::changed, this,
            [this](int choice) { session_.figures().setWeighting(static_cast<Weighting>(choice)); });
    connect(&session.figures(), &Figures::verdictChanged, this, &Headline::showChoices);
    showChoices();
}

void Headline::showChoices() {
    const Figures& figures = session_.figures();
    const Scope scope = figures.scope();
    scope_->setCurrentIndex(scope.source == PredictionSource::CrossValidation ? CrossValidated
                            : scope.split == Split::Val                       ? Validation
                                                                              : Test);
    scope_->setEnabled(session_.state().run.has_value());
    weighting_->setCurrent(static_cast<int>(figures.weighting()));
    weighting_->setVisible(figures.weighting() == Weighting::Traffic ||
                           (figures.verdict() && figures.verdict()->cases.hasTraffic()));
    if (figures.verdict() && !figures.verdict()->cases.empty()) return;
    clearLayout(figures_);
    note_->hide();
}

void Headline::chooseScope(int choice) {
    if (choice != CrossValidated) {
        session_.figures().setScope(PredictionSource::Model, choice == Test ? Split::Test : Split::Val);
    } else if (session_.state().crossValidated) {
        session_.figures().setScope(PredictionSource::CrossValidation, std::nullopt);
    } else {
        crossValidate(session_);
        showChoices();
    }
}

QWidget* Headline::makeCount(const QString& name, std::int64_t count, const DocumentFilter& filter) {
    QPushButton* link = makeButton(countText(count), Look::Link);
    link->setFont(fontOf(Type::Figure));
    link->setAccessibleName(name);
    link->setStyleSheet("padding: 0; border-width: 0; text-align: left;");
    connect(link, &QPushButton::clicked, this, [this, filter] { session_.showDocuments(filter); });
    auto* cell = new QWidget;
    makeColumn(cell, {makeLabel(name, Type::Caption, Tone::Muted), link}, 0, 0);
    return cell;
}

void Headline::setEvaluation(const HeldOut& cases, const Evaluation& evaluation) {
    clearLayout(figures_);
    for (const MetricField& field : kMetricFields) figures_->addWidget(makeMetric(field, evaluation));
    figures_->addWidget(
        makeCount(tr("Texts"), static_cast<std::int64_t>(cases.size()), DocumentFilter::of(cases.scope())));
    figures_->addWidget(
        makeCount(tr("Errors"), evaluation.errors.all.texts,
                  filterOf(cases.scope(), &DocumentFilter::outcome, DocumentFilter::Outcome::Wrong)));
    figures_->addStretch();
    note_->setText(notesOn(cases, evaluation));
    note_->setHidden(note_->text().isEmpty());
}

}  // namespace taxo::ui
