#include "ui/evaluate/evaluate_page.h"

#include "core/listing/figure_filters.h"
#include "ui/evaluate/loss_list.h"
#include "ui/evaluate/matrix_panel.h"
#include "ui/evaluate/node_section.h"
#include "ui/evaluate/nodes_panel.h"
#include "ui/evaluate/slices_panel.h"
#include "ui/evaluate/thresholds_panel.h"
#include "ui/session/training.h"
#include "ui/tree/tree_panel.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kLosses = 100;
constexpr std::size_t kWorstNodes = 7;
constexpr int kSideWidth = 310;

QString meaningOf(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::WrongBranch:
            return QObject::tr("The prediction lies elsewhere in the tree");
        case ErrorKind::Sibling:
            return QObject::tr("The prediction has the label's parent");
        case ErrorKind::TooShallow:
            return QObject::tr("The prediction stops above the label");
        case ErrorKind::TooDeep:
            return QObject::tr("The prediction goes on below the label");
        case ErrorKind::MissedIntent:
            return QObject::tr("A label has no prediction");
        case ErrorKind::ExtraIntent:
            return QObject::tr("A prediction has no label");
    }
    return {};
}

}  // namespace

EvaluatePage::EvaluatePage(Session& session)
    : session_(session),
      reader_(session),
      headline_(new Headline(session)),
      empty_(new EmptyState),
      pages_(new QStackedWidget),
      worst_(new BarList(tr("Nodes that lose most"), BarList::Bars::Orange)),
      losses_(new LossList(session)),
      slices_(new SlicesPanel(session)),
      kinds_(new BarList(tr("Kinds of error"), BarList::Bars::Orange)),
      levels_(new BarList(tr("Where the path first goes wrong"), BarList::Bars::Orange)) {
    auto* columns = divide(new QSplitter, "evaluateColumns", {makeLosses(), makeViews(), makeErrors()},
                           {kSideWidth, 2 * kSideWidth, kSideWidth}, 1);
    pages_->addWidget(empty_);
    pages_->addWidget(columns);
    setSurface(this, Surface::Panel);
    makeColumn(this, {headline_, makeDivider(), pages_}, 0, 0)->setStretch(2, 1);

    connect(empty_, &EmptyState::triggered, this, [this] {
        if (session_.state().run)
            crossValidate(session_);
        else
            train(session_, lastSettings(session_));
    });
    connect(&session.figures(), &Figures::verdictChanged, this, &LazyPanel::invalidate);
    connect(&session, &Session::selectionChanged, this, &EvaluatePage::markSelectedNode);
}

QWidget* EvaluatePage::makeLosses() {
    worst_->installEventFilter(this);
    connect(worst_, &BarList::opened, this, &EvaluatePage::openWorstNode);
    auto* top = new Section(tr("Nodes that lose most"), {worst_});
    auto* heading = makeLabel(tr("Largest losses"), Type::Caption, Tone::Muted);
    top->setContentsMargins(6, 4, 6, 8);
    heading->setContentsMargins(6, 0, 6, 0);
    auto* panel = new QWidget;
    makeColumn(panel, {top, heading, losses_}, 8, 4)->setStretch(2, 1);
    return panel;
}

bool EvaluatePage::eventFilter(QObject* /*watched*/, QEvent* event) {
    constexpr int kCountWidth = 40;
    if (event->type() == QEvent::MouseButtonRelease)
        onCount_ = static_cast<QMouseEvent*>(event)->position().x() > worst_->width() - kCountWidth;
    return false;
}

/// A name selects its node. A count opens the node's errors, and so does the selected row.
void EvaluatePage::openWorstNode(int row) {
    const HeldOut& cases = reading_.verdict->cases;
    const NodeId node = cases.taxonomy().id(reading_.worst[row]);
    if (std::exchange(onCount_, false) || session_.selection().node == node)
        session_.showDocuments(filterOf(cases.scope(), node, DocumentFilter::Relation::Mistaken));
    else
        session_.selectNode(node);
}

QWidget* EvaluatePage::makeViews() {
    auto* tabs = new QTabWidget;
    tabs->setAccessibleName(tr("Views of the errors"));
    tabs->addTab(new TreePanel(session_, Measure::F1), tr("Tree"));
    tabs->addTab(new MatrixPanel(session_), tr("Confusions"));
    tabs->addTab(new NodesPanel(session_), tr("Nodes"));
    tabs->addTab(slices_, tr("Slices"));
    tabs->addTab(new ThresholdsPanel(session_), tr("Thresholds"));
    return tabs;
}

QWidget* EvaluatePage::makeErrors() {
    connect(kinds_, &BarList::opened, this, [this](int row) {
        session_.showDocuments(
            filterOf(reading_.verdict->cases.scope(), &DocumentFilter::errorKind, kErrorKinds[row]));
    });
    connect(levels_, &BarList::opened, this, [this](int row) {
        session_.showDocuments(
            filterOf(reading_.verdict->cases.scope(), &DocumentFilter::errorLevel, row + 1));
    });
    auto* content = new QWidget;
    makeColumn(content,
               {new Section(kinds_->accessibleName(), {kinds_}),
                new Section(levels_->accessibleName(), {levels_}), nullptr},
               14, 14)
        ->insertWidget(0, new NodeSection(session_));
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(content);
    return area;
}

void EvaluatePage::refresh() {
    const auto verdict = session_.figures().verdict();
    if (!verdict || verdict->cases.empty()) {
        reader_.cancel();
        showEmpty();
        return;
    }
    pages_->setCurrentIndex(1);
    const auto work = [verdict, weighting = session_.figures().weighting()](const Project& project,
                                                                            const Progress& progress) {
        return Reading{verdict, evaluate(project, verdict->cases, weighting, kLosses, progress),
                       worstNodes(verdict->cases.taxonomy(), verdict->nodes, weighting, kWorstNodes)};
    };
    reader_.read(work, [this](Reading reading) {
        reading_ = std::move(reading);
        const HeldOut& cases = reading_.verdict->cases;
        headline_->setEvaluation(cases, reading_.evaluation);
        losses_->setLosses(cases, reading_.evaluation.losses);
        slices_->setSlicings(cases.scope(), reading_.evaluation.slicings);
        showWorstNodes();
        showErrors();
    });
}

void EvaluatePage::showEmpty() {
    pages_->setCurrentWidget(empty_);
    if (!session_.loaded() || (session_.state().run && !session_.figures().verdict()))
        empty_->setMessage({}, tr("Reading the predictions…"));
    else if (!session_.state().run)
        empty_->setMessage(tr("No model yet"),
                           tr("Train one, and this shows where it fails and what that costs."), tr("Train"));
    else
        empty_->setMessage(tr("No labelled texts in the %1").arg(session_.figures().scopeName()),
                           tr("Cross-validation judges the model on all labelled texts instead."),
                           tr("Cross-validate"));
}

void EvaluatePage::showWorstNodes() {
    const HeldOut& cases = reading_.verdict->cases;
    const bool byTraffic = reading_.evaluation.weighting == Weighting::Traffic;
    std::vector<BarList::Row> rows;
    for (const NodeIndex node : reading_.worst) {
        const NodeFigures& figures = reading_.verdict->nodes[node];
        const Amount lost{figures.errors, figures.lostTraffic};
        rows.push_back(
            {oneLine(cases.taxonomy().name(node)), lost.of(reading_.evaluation.weighting),
             byTraffic && cases.traffic() > 0 ? percentText(lost.traffic / cases.traffic(), 1)
                                              : countText(lost.texts),
             tr("%1\nErrors: %2").arg(pathText(cases.taxonomy(), node), qs(describe(cases, lost)))});
    }
    worst_->setRows(std::move(rows));
    markSelectedNode();
}

void EvaluatePage::markSelectedNode() {
    int chosen = -1;
    for (int row = 0; row < std::ssize(reading_.worst); ++row)
        if (reading_.verdict->cases.taxonomy().id(reading_.worst[row]) == session_.selection().node)
            chosen = row;
    worst_->setChosen(chosen);
}

void EvaluatePage::showErrors() {
    const ErrorCounts& errors = reading_.evaluation.errors;
    const auto row = [&](const QString& name, const QString& meaning, const Amount& amount) {
        return BarList::Row{name, amount.of(reading_.evaluation.weighting), countText(amount.texts),
                            meaning + ": " + qs(describe(reading_.verdict->cases, amount))};
    };
    std::vector<BarList::Row> kinds;
    kinds.reserve(kErrorKinds.size());
    for (const ErrorKind kind : kErrorKinds)
        kinds.push_back(
            row(QString::fromStdString(errorKindName(kind)), meaningOf(kind), errors.byKind[number(kind)]));
    kinds_->setRows(std::move(kinds));
    std::vector<BarList::Row> levels;
    for (const Amount& amount : errors.byLevel) {
        const QString name = tr("Level %1").arg(levels.size() + 1);
        levels.push_back(row(name, name, amount));
    }
    while (levels.size() > 1 && errors.byLevel[levels.size() - 1].texts == 0) levels.pop_back();
    levels_->setRows(std::move(levels));
}

}  // namespace taxo::ui
