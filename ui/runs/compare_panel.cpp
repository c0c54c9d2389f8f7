#include "ui/runs/compare_panel.h"

#include "core/evaluation/evaluation.h"
#include "core/listing/figure_filters.h"
#include "ui/session/training.h"
#include "ui/tree/tree_panel.h"

namespace taxo::ui {
namespace {

/// The change in F1 at which a node has the full colour.
constexpr double kLargeChange = 0.2;
constexpr int kRunBoxWidth = 190;

bool isComplete(const std::vector<Run>& runs, std::optional<RunId> id) {
    return std::ranges::any_of(
        runs, [&](const Run& run) { return run.id == id && run.state == RunState::Complete; });
}

}  // namespace

ComparePanel::ComparePanel(Session& session)
    : session_(session),
      reader_(session),
      beforeBox_(new QComboBox),
      afterBox_(new QComboBox),
      fixed_(makeButton({}, Look::Chip)),
      broken_(makeButton({}, Look::Chip)),
      verdict_(makeParagraph({}, Type::Strong)),
      basis_(makeParagraph({}, Type::Small, Tone::Muted)),
      metrics_(new FigureTable(tr("Change in the metrics"))),
      nodes_(new FigureTable(tr("Change by node"))),
      tree_(new TreePanel(session, Measure::F1)),
      pages_(new QStackedWidget) {
    beforeBox_->setAccessibleName(tr("Run before"));
    afterBox_->setAccessibleName(tr("Run after"));
    for (const auto& [box, run] : {std::pair(beforeBox_, &before_), std::pair(afterBox_, &after_)}) {
        box->setFixedWidth(kRunBoxWidth);
        connect(box, &QComboBox::activated, this, [this, box = box, run = run] {
            *run = RunId{box->currentData().toLongLong()};
            invalidate();
        });
    }
    nodes_->setTextElideMode(Qt::ElideLeft);
    auto* tables = new QTabWidget;
    tables->setAccessibleName(tr("Changes"));
    tables->addTab(metrics_, tr("Overall"));
    tables->addTab(nodes_, tr("By node"));
    auto* summary = new QWidget;
    QVBoxLayout* column = makeColumn(summary, {verdict_, basis_, tables}, 12, 6);
    column->insertLayout(0, makeRow(nullptr, {beforeBox_, makeLabel("→", Type::Body, Tone::Muted), afterBox_,
                                              nullptr, fixed_, broken_}));
    column->setStretch(3, 1);
    auto* columns = new QSplitter;
    columns->setObjectName("compareColumns");
    columns->setHandleWidth(1);
    columns->addWidget(summary);
    columns->addWidget(tree_);
    columns->setSizes({1000, 1100});
    pages_->addWidget(new EmptyState(tr("Nothing to compare yet"),
                                     tr("Train again, and this shows what got better and what broke.")));
    pages_->addWidget(columns);
    makeColumn(this, {pages_});

    for (QPushButton* count : {fixed_, broken_})
        connect(count, &QPushButton::clicked, this, [this, count] {
            if (comparison_) session_.showDocuments(filterOf(*comparison_, count == fixed_));
        });
    connect(nodes_, &FigureTable::chosen, this,
            [this](int row) { session_.selectNode(comparison_->taxonomy->id(changed_[row])); });
    connect(&session.figures(), &Figures::verdictChanged, this, &LazyPanel::invalidate);
    connect(&session, &Session::changed, this, &LazyPanel::invalidate);
}

void ComparePanel::compare(RunId after, std::optional<RunId> before) {
    after_ = after;
    before_ = before;
    invalidate();
}

void ComparePanel::listRuns(QComboBox* box, std::optional<RunId> chosen) {
    box->clear();
    for (const Run& run : session_.state().runs)
        if (run.state == RunState::Complete) box->insertItem(0, runTitle(run), qlonglong{number(run.id)});
    box->setCurrentIndex(box->findData(qlonglong{number(chosen.value_or(RunId{}))}));
}

void ComparePanel::refresh() {
    const ProjectState& state = session_.state();
    if (!isComplete(state.runs, after_)) after_ = state.run ? std::optional(state.run->id) : std::nullopt;
    std::optional<RunId> before =
        isComplete(state.runs, before_) ? before_ : runBefore(state.runs, after_.value_or(RunId{}));
    for (const Run& run : state.runs)
        if (!before && run.id != after_ && run.state == RunState::Complete) before = run.id;
    pages_->setCurrentIndex(before && after_ ? 1 : 0);
    if (!before || !after_) {
        reader_.cancel();
        return;
    }
    listRuns(beforeBox_, before);
    listRuns(afterBox_, after_);
    Scope scope = session_.figures().scope();
    scope.run = *after_;
    const auto work = [before = *before, scope, weighting = session_.figures().weighting()](
                          const Project& project, const Progress& progress) {
        const bool shared =
            hasScores(project, before, scope.source) && hasScores(project, scope.run, scope.source);
        return std::make_shared<const Comparison>(
            compareRuns(project, before, shared ? scope : Scope{scope.run}, weighting, progress));
    };
    reader_.read(work, [this](std::shared_ptr<const Comparison> comparison) {
        nodes_->clearRows();
        comparison_ = std::move(comparison);
        showVerdict();
        showMetrics();
        showNodes();
        colourTree();
    });
}

void ComparePanel::showVerdict() {
    fixed_->setText(tr("%1 fixed").arg(countText(comparison_->fixed.texts)));
    broken_->setText(tr("%1 broken").arg(countText(comparison_->broken.texts)));
    verdict_->setText(qs(comparison_->verdict()));
    QString basis = (session_.figures().weighting() == Weighting::Traffic
                         ? tr("On %1 texts of %2, by traffic, against today's labels.")
                         : tr("On %1 texts of %2, against today's labels."))
                        .arg(countText(comparison_->texts), qs(describe(comparison_->scope)));
    if (comparison_->editedTestLabels > 0)
        basis +=
            ' ' +
            tr("Test labels edited since the earlier run: %1.").arg(countText(comparison_->editedTestLabels));
    basis_->setText(basis);
}

void ComparePanel::showMetrics() {
    const auto comparison = comparison_;
    const auto of = [comparison](const Metrics& metrics) {
        return [comparison, &metrics](int row) { return metrics.*kMetricFields[row].member / 100; };
    };
    const auto signedOf = [&](const Metrics& metrics) {
        return [value = of(metrics)](int row) { return signedText(100 * value(row)); };
    };
    const Estimate& change = comparison->change;
    const auto interval = [low = signedOf(change.low), high = signedOf(change.high)](int row) {
        return tr("%1 to %2").arg(low(row), high(row));
    };
    const auto isNoise = [comparison](int row) {
        return !comparison->exceedsNoise(kMetricFields[row].member);
    };
    metrics_->setRows(
        std::ssize(kMetricFields),
        {{tr("Metric"), [](int row) { return qs(kMetricFields[row].name()); }},
         FigureTable::percents(tr("Run %1").arg(number(comparison->before)), of(comparison->metricsBefore)),
         FigureTable::percents(tr("Run %1").arg(number(comparison->scope.run)), of(comparison->metricsAfter)),
         {tr("Change"), signedOf(change.value), of(change.value)},
         {tr("95% interval"), interval, of(change.low), {}, false, 136},
         {tr("Beyond noise"), [isNoise](int row) { return isNoise(row) ? tr("no") : tr("yes"); }}},
        isNoise);
}

void ComparePanel::showNodes() {
    changed_ = comparison_->mostChanged(SIZE_MAX);
    const auto at = [this](int row) -> const Comparison::NodeChange& {
        return comparison_->nodes[changed_[row]];
    };
    const auto opens = [this](bool fixed) {
        return [this, fixed](int row) {
            session_.showDocuments(filterOf(*comparison_, fixed, comparison_->taxonomy->id(changed_[row])));
        };
    };
    nodes_->setRows(
        std::ssize(changed_),
        {{tr("Node"), [this](int row) { return pathText(*comparison_->taxonomy, changed_[row]); }},
         FigureTable::percents(tr("F1"), [at](int row) { return at(row).after.f1(); }),
         {tr("Change"), [at](int row) { return signedText(100 * at(row).f1Change()); },
          [at](int row) { return at(row).f1Change(); }},
         FigureTable::counts(
             tr("Fixed"), [at](int row) { return at(row).fixed; }, opens(true)),
         FigureTable::counts(
             tr("Broken"), [at](int row) { return at(row).broken; }, opens(false))},
        [at](int row) { return at(row).isUncertain(); });
}

void ComparePanel::colourTree() {
    const auto value = [this, comparison = comparison_](NodeIndex node) -> std::optional<NodeValue> {
        // The tree may have been edited since.
        const auto same = comparison->taxonomy->find(session_.taxonomy().id(node));
        if (!same || comparison->nodes[*same].labelled == 0) return std::nullopt;
        const Comparison::NodeChange& change = comparison->nodes[*same];
        return NodeValue{std::clamp(0.5 + change.f1Change() / (2 * kLargeChange), 0.0, 1.0),
                         signedText(100 * change.f1Change(), 0), change.isUncertain()};
    };
    tree_->setColouring({tr("change in F1"), Scale::Diverging, signedText(-100 * kLargeChange, 0),
                         signedText(100 * kLargeChange, 0), value, true});
}

}  // namespace taxo::ui
