#include "ui/evaluate/node_section.h"

#include "core/listing/figure_filters.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kConfusions = 5;
constexpr int kCurveHeight = 150;

}  // namespace

NodeSection::NodeSection(Session& session)
    : session_(session),
      reader_(session),
      figures_(new FigureRow),
      counts_(makeRow(nullptr, {}, 0, 6)),
      note_(makeParagraph({}, Type::Small, Tone::Muted)),
      confusions_(new BarList(tr("Confused with"), BarList::Bars::Orange)),
      curve_(new Plot(tr("Precision against recall"))),
      top_(new Section({}, {figures_})),
      confusionSection_(new Section(tr("Confused with"), {confusions_})),
      curveSection_(new Section(tr("Precision against recall"), {curve_})) {
    top_->body()->addLayout(counts_);
    top_->body()->addWidget(note_);
    curve_->setFixedHeight(kCurveHeight);
    makeColumn(this, {top_, confusionSection_, curveSection_}, 0, 14);
    connect(confusions_, &BarList::opened, this, [this](int row) {
        session_.showDocuments(
            filterOf(verdict_->cases.scope(), &DocumentFilter::confusion, losses_[row].confusion));
    });
    const auto followNode = [this] {
        if (session_.focus().node() != node_ || isHidden()) follow();
    };
    connect(&session.focus(), &Focus::changed, this, followNode);
    connect(&session, &Session::selectionChanged, this, followNode);
    connect(&session.figures(), &Figures::changed, this, &NodeSection::follow);
    connect(&session, &Session::changed, this, [this](Changes changes) {
        if (changes.testFlag(Changed::Taxonomy)) follow();
    });
    hide();
}

void NodeSection::follow() {
    invalidate();
    setVisible(session_.focus().node().has_value());
}

void NodeSection::refresh() {
    const auto before = std::exchange(node_, session_.focus().node());
    verdict_ = session_.figures().verdict();
    const bool judged = node_ && verdict_ && !verdict_->cases.empty();
    if (node_) showFigures(*node_, judged ? &verdict_->nodes[*node_] : nullptr);
    if (!judged) {
        reader_.cancel();
        confusionSection_->hide();
        curveSection_->hide();
        return;
    }
    // Rows of the last node stay until the new ones arrive, so that nothing jumps, but they open nothing.
    confusions_->setEnabled(before == node_);
    const auto work = [verdict = verdict_, node = *node_,
                       weighting = session_.figures().weighting()](const Project&) {
        return Details{confusionsOf(verdict->cases, node, weighting, kConfusions),
                       precisionRecallCurve(verdict->cases, node)};
    };
    reader_.read(work, [this, verdict = verdict_, node = *node_](Details details) {
        showConfusions(node, std::move(details.confusions));
        showCurve(verdict->nodes[node].texts, details.curve);
    });
}

void NodeSection::showFigures(NodeIndex node, const NodeFigures* figures) {
    const Figures& shared = session_.figures();
    const QString name = oneLine(session_.taxonomy().name(node));
    top_->setTitle(figures ? name + " · " + shared.scopeName() : name);
    std::vector<FigureRow::Figure> row;
    if (figures) {
        const Tally& tally = figures->tally(shared.weighting());
        row.push_back({tally.given > 0 ? probabilityText(tally.precision()) : "–", tr("precision"),
                       tr("The share of the texts that the model puts here that belong here")});
        row.push_back({tally.wanted > 0 ? probabilityText(tally.recall()) : "–", tr("recall"),
                       tr("The share of the texts that belong here that the model finds")});
    }
    if (const auto prior = shared.prior(node))
        row.push_back({probabilityText(*prior), tr("prior"),
                       tr("The share of the parent's training texts that lie in this branch")});
    if (const auto edge = shared.edge(node); edge && edge->down)
        row.push_back({probabilityText(*edge->down), tr("learned edge"),
                       tr("What training made of the weight from the parent, which starts at the prior")});
    figures_->setFigures(row);
    clearLayout(counts_);
    if (figures) showCounts(node, figures->texts);
    note_->setText(tr("Too few held-out texts to tell. Cross-validation gives more."));
    note_->setVisible(figures && figures->isUncertain() && shared.scope().source == PredictionSource::Model);
}

void NodeSection::showCounts(NodeIndex node, const Tally& texts) {
    using Relation = DocumentFilter::Relation;
    const auto add = [&](const QString& text, double count, Relation relation) {
        QPushButton* link = makeButton(text.arg(countText(count)), Look::Link);
        link->setEnabled(count > 0);
        connect(link, &QPushButton::clicked, this,
                [this, filter = filterOf(verdict_->cases.scope(), session_.taxonomy().id(node), relation)] {
                    session_.showDocuments(filter);
                });
        counts_->addWidget(link);
    };
    add(tr("%1 found"), texts.hits, Relation::Hit);
    add(tr("%1 missed"), texts.wanted - texts.hits, Relation::Missed);
    add(tr("%1 extra"), texts.given - texts.hits, Relation::Extra);
    counts_->addStretch();
}

void NodeSection::showConfusions(NodeIndex node, std::vector<Loss> confusions) {
    const HeldOut& cases = verdict_->cases;
    losses_ = std::move(confusions);
    std::vector<BarList::Row> rows;
    for (const Loss& loss : losses_) {
        const bool leaves = loss.pairing.labelled == node;
        const NodeIndex other = leaves ? loss.pairing.predicted : loss.pairing.labelled;
        rows.push_back({(leaves ? "→ " : "← ") +
                            (other == kRoot ? tr("no label") : oneLine(cases.taxonomy().name(other))),
                        loss.amount.of(session_.figures().weighting()), countText(loss.amount.texts),
                        qs(describe(cases.taxonomy(), loss.pairing) + ": " + describe(cases, loss.amount)) +
                            (other == kRoot ? QString() : '\n' + pathText(cases.taxonomy(), other))});
    }
    confusionSection_->setVisible(!rows.empty());
    confusions_->setRows(std::move(rows));
    confusions_->setEnabled(true);
}

void NodeSection::showCurve(const Tally& now, const std::vector<ThresholdPoint>& curve) {
    const auto point = [](const QString& rule, const Tally& tally) {
        return Chart::Point{
            tally.recall(), tally.precision(),
            tr("%1: precision %2, recall %3")
                .arg(rule, probabilityText(tally.precision()), probabilityText(tally.recall()))};
    };
    Chart chart{{tr("Recall"), {{0, 1}}}, {tr("Precision"), {{0, 1}}}, {{}, {{}, Chart::Style::Marker}}};
    for (const auto& [threshold, tally] : curve)
        chart.series[0].points.push_back(point(tr("From %1 up").arg(probabilityText(threshold)), tally));
    if (now.given > 0) chart.series[1].points.push_back(point(tr("As the model decides now"), now));
    curveSection_->setVisible(now.wanted > 0 && !curve.empty());
    curve_->setChart(std::move(chart));
}

}  // namespace taxo::ui
