#include "ui/evaluate/thresholds_panel.h"

#include "core/listing/figure_filters.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kStepsPerPoint = 5;

QString outcomeOf(const CoveragePoint& point) {
    return QObject::tr("precision %1, %2 of texts keep a label, recall %3")
        .arg(percentText(point.precision, 1), percentText(point.coverage, 1), percentText(point.recall, 1));
}

}  // namespace

ThresholdsPanel::ThresholdsPanel(Session& session)
    : session_(session),
      reader_(session),
      target_(new QDoubleSpinBox),
      apply_(makeButton(tr("Apply"), Look::Primary)),
      remove_(makeButton(tr("Remove"))),
      state_(new ElidedLabel(Type::Body, Tone::Muted)),
      outcome_(makeParagraph()),
      across_(new Segments({tr("Coverage"), tr("Recall")})),
      reliability_(new Plot(tr("Reliability"))),
      coverage_(new Plot(tr("Coverage against precision"))),
      reliabilitySection_(new Section({}, {reliability_})) {
    target_->setAccessibleName(tr("Precision target"));
    target_->setRange(50, 99.9);
    target_->setDecimals(1);
    target_->setSingleStep(0.5);
    target_->setSuffix(" %");
    target_->setValue(95);
    outcome_->setAlignment(Qt::AlignTop);
    outcome_->setMinimumHeight(3 * fontMetrics().lineSpacing());
    QVBoxLayout* column = makeColumn(this, {}, 14, 10);
    column->addLayout(makeRow(nullptr, {makeLabel(tr("Precision target"), Type::Strong), target_, apply_,
                                        remove_, state_, nullptr}));
    column->addWidget(outcome_);
    auto* tradeOff = new Section(tr("What precision costs"), {coverage_, across_});
    tradeOff->body()->setAlignment(across_, Qt::AlignHCenter);
    across_->setAccessibleName(tr("Cost of precision"));
    QHBoxLayout* plots = makeRow(nullptr, {}, 0, 18);
    plots->addWidget(tradeOff, 1);
    plots->addWidget(reliabilitySection_, 1);
    column->addLayout(plots, 1);
    connect(across_, &Segments::changed, this, &ThresholdsPanel::showTradeOff);
    connect(target_, &QDoubleSpinBox::valueChanged, this, &ThresholdsPanel::preview);
    connect(apply_, &QPushButton::clicked, this, [this] { save(fit_); });
    connect(remove_, &QPushButton::clicked, this, [this] { save(std::nullopt); });
    connect(&session.figures(), &Figures::verdictChanged, this, &LazyPanel::invalidate);
}

void ThresholdsPanel::refresh() {
    const auto verdict = session_.figures().verdict();
    apply_->setEnabled(false);
    remove_->setEnabled(false);
    if (!verdict) return;
    const auto work = [verdict](const Project& project, const Progress& progress) {
        const Scope& scope = verdict->cases.scope();
        return Reading{scope, calibrationOf(verdict->cases), readTradeOff(project, scope.run, progress),
                       precisionTarget(project, scope.run)};
    };
    reader_.read(work, [this](Reading reading) {
        const bool newTarget = reading.saved && reading.saved != reading_.saved;
        const bool newRun = reading.scope.run != reading_.scope.run;
        reading_ = std::move(reading);
        // Where the top level is always sure, every text keeps a label, and only recall shows the cost.
        if (const auto strict = pointAt(reading_.tradeOff.validation, 0.9F); newRun && strict)
            across_->setCurrent(strict->coverage > 0.98 ? 1 : 0);
        if (newTarget) target_->setValue(100 * *reading_.saved);
        remove_->setEnabled(reading_.saved.has_value());
        state_->setText(reading_.saved ? tr("The model is set to %1.").arg(percentText(*reading_.saved, 1))
                                       : tr("No target is set."));
        showReliability();
        preview();
    });
}

void ThresholdsPanel::showReliability() {
    Chart chart{{tr("Confidence in the surest label"), {{0, 1}}},
                {tr("Share that is right"), {{0, 1}}},
                {{tr("Ideal"), Chart::Style::Guide, 0, {{0, 0}, {1, 1}}},
                 {tr("This run"), Chart::Style::LineAndDots}}};
    for (const Calibration::Bin& bin : reading_.calibration.bins)
        chart.series[1].points.push_back(
            {bin.confidence, bin.accuracy,
             tr("Texts: %1\nConfidence %2, and %3 are right")
                 .arg(countText(bin.texts), probabilityText(bin.confidence), percentText(bin.accuracy)),
             [this, filter = filterOf(reading_.scope, &DocumentFilter::confidence, bin.range)] {
                 session_.showDocuments(filter);
             }});
    reliability_->setChart(std::move(chart));
    reliabilitySection_->setTitle(
        tr("Reliability · calibration error %1").arg(reading_.calibration.error, 0, 'f', 3));
}

void ThresholdsPanel::preview() {
    fit_.reset();
    const auto failure =
        failureOf([this] { fit_ = fitPrecisionTarget(reading_.tradeOff, target_->value() / 100); });
    apply_->setEnabled(fit_.has_value());
    setTone(outcome_, failure ? Tone::Warning : Tone::Plain);
    showTradeOff();
    if (failure) {
        outcome_->setText(qs(*failure));
        return;
    }
    const float threshold = fit_->validation.threshold;
    QStringList lines{threshold > 0
                          ? tr("A label below %1 backs off to its deepest ancestor that is that sure.")
                                .arg(threshold, 0, 'f', 3)
                          : tr("The model meets this target as it is."),
                      tr("Fitted on validation: %1.").arg(outcomeOf(fit_->validation))};
    if (fit_->test) lines << tr("Checked on test: %1.").arg(outcomeOf(*fit_->test));
    outcome_->setText(lines.join('\n'));
}

void ThresholdsPanel::showTradeOff() {
    const bool byRecall = across_->current() == 1;
    Chart chart{{byRecall ? tr("Labelled nodes that are found, %") : tr("Texts that keep a label, %")},
                {tr("Precision, %")}};
    const auto add = [&](const QString& name, int colour, const std::vector<CoveragePoint>& curve) {
        const auto place = [&](const CoveragePoint& point) {
            return Chart::Point{
                100 * (byRecall ? point.recall : point.coverage), 100 * point.precision,
                tr("%1, from %2 up: %3").arg(name, probabilityText(point.threshold), outcomeOf(point))};
        };
        if (curve.empty()) return;
        Chart::Series line{name, Chart::Style::Line, colour};
        for (std::size_t step = 0; step < curve.size(); ++step)
            if (step % kStepsPerPoint == 0 || step + kStepsPerPoint >= curve.size())
                line.points.push_back(place(curve[step]));
        chart.series.push_back(std::move(line));
        if (const auto chosen = fit_ ? pointAt(curve, fit_->validation.threshold) : std::nullopt)
            chart.series.push_back({{}, Chart::Style::Marker, colour, {place(*chosen)}});
    };
    add(tr("Validation"), 0, reading_.tradeOff.validation);
    add(tr("Test"), 1, reading_.tradeOff.test);
    coverage_->setChart(std::move(chart));
}

void ThresholdsPanel::save(const std::optional<TargetFit>& fit) {
    session_.edit(
        [run = reading_.scope.run, fit](Project& project) { setPrecisionTarget(project, run, fit); },
        [&session = session_, self = QPointer(this), set = fit.has_value()] {
            session.say(set ? tr("The target is saved with the model.") : tr("The target is removed."));
            if (self) self->invalidate();
        });
}

}  // namespace taxo::ui
