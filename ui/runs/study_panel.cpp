#include "ui/runs/study_panel.h"

#include "core/listing/figure_filters.h"
#include "ui/runs/run_actions.h"

namespace taxo::ui {
namespace {

/// The plot by depth has the first variants: the baselines, and each fusion with each structure encoder.
constexpr int kLinesByDepth = 6;
enum View { Micro, Macro, Table };

}  // namespace

StudyPanel::StudyPanel(Session& session)
    : session_(session),
      reader_(session),
      view_(new Segments({tr("Micro-F1"), tr("Macro-F1"), tr("Table")})),
      models_(new Plot(tr("F1 by model"))),
      levels_(new Plot(tr("F1 by taxonomy depth"))),
      table_(new FigureTable(tr("The study"))),
      views_(new QStackedWidget),
      pages_(new QStackedWidget) {
    auto* empty =
        new EmptyState(tr("Does the tree help on your data?"),
                       tr("The study trains the %1 variants that the HiAGM paper compares, and plots them.\n"
                          "The current run stays as it is.")
                           .arg(studyVariants({}).size()),
                       tr("Run the study"));
    view_->setAccessibleName(tr("View of the study"));
    QPushButton* again = makeButton(tr("Run the study again"));
    auto* plots = new QWidget;
    makeRow(plots, {models_, levels_}, 0, 24);
    views_->addWidget(plots);
    views_->addWidget(table_);
    auto* results = new QWidget;
    makeColumn(results, {views_}, 12)
        ->insertLayout(
            0,
            makeRow(nullptr,
                    {view_, makeLabel(tr("On the test split, with 95% intervals."), Type::Small, Tone::Muted),
                     nullptr, again}));
    pages_->addWidget(empty);
    pages_->addWidget(results);
    makeColumn(this, {pages_});
    connect(empty, &EmptyState::triggered, this, [this] { queueStudy(session_); });
    connect(again, &QPushButton::clicked, this, [this] { queueStudy(session_); });
    connect(view_, &Segments::changed, this, &StudyPanel::showResults);
    connect(&session, &Session::changed, this, &LazyPanel::invalidate);
}

void StudyPanel::refresh() {
    reader_.read(
        [](const Project& project, const Progress& progress) { return readStudy(project, progress); },
        [this](std::vector<StudyResult> results) {
            table_->clearRows();
            results_ = std::move(results);
            showResults();
        });
}

void StudyPanel::showResults() {
    pages_->setCurrentIndex(results_.empty() ? 0 : 1);
    views_->setCurrentIndex(view_->current() == Table ? 1 : 0);
    const MetricField& field = kMetricFields[view_->current() == Macro ? 1 : 0];
    plotModels(field);
    plotLevels(field);
    fillTable();
}

void StudyPanel::plotModels(const MetricField& field) {
    Chart chart{{qs(field.name())}, {}, {{{}, Chart::Style::Dots}}};
    for (const StudyResult& result : results_) {
        const auto& [value, low, high] = result.estimate;
        chart.series[0].points.push_back(
            {value.*field.member, static_cast<double>(chart.y.names.size()),
             tr("%1: %2\nClick to compare it with the first.")
                 .arg(qs(result.name), QString::number(value.*field.member, 'f', 2)),
             [this, run = result.run, first = results_.front().run] {
                 emit compareWanted(number(run), number(first));
             },
             Chart::Interval{low.*field.member, high.*field.member}});
        chart.y.names << qs(result.name);
    }
    models_->setChart(std::move(chart));
}

void StudyPanel::plotLevels(const MetricField& field) {
    Chart chart{{tr("Taxonomy depth"), {}, true}, {qs(field.name())}};
    for (int index = 0; index < std::min<int>(kLinesByDepth, std::ssize(results_)); ++index) {
        const StudyResult& result = results_[index];
        Chart::Series line{qs(result.name), Chart::Style::LineAndDots, index};
        for (const Slice& level : result.levels)
            line.points.push_back(
                {static_cast<double>(*level.level), level.metrics.*field.member,
                 tr("%1, level %2: %3")
                     .arg(line.name, QString::number(*level.level),
                          QString::number(level.metrics.*field.member, 'f', 1)),
                 [this, filter = filterOf(Scope{result.run}, level)] { session_.showDocuments(filter); }});
        chart.series.push_back(std::move(line));
    }
    levels_->setChart(std::move(chart));
}

void StudyPanel::fillTable() {
    std::vector<FigureTable::Column> columns{
        {tr("Model"), [this](int row) { return qs(results_[row].name); }},
        FigureTable::counts(tr("Run"), [this](int row) { return number(results_[row].run); })};
    for (const MetricField& field : kMetricFields)
        columns.push_back(FigureTable::percents(qs(field.name()), [this, &field](int row) {
            return results_[row].estimate.value.*field.member / 100;
        }));
    table_->setRows(std::ssize(results_), std::move(columns));
}

}  // namespace taxo::ui
