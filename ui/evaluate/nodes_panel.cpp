#include "ui/evaluate/nodes_panel.h"

#include "core/base/text.h"
#include "core/listing/figure_filters.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

namespace {

/// Each node's place when the paths are sorted by their names.
std::vector<int> ranksByPath(const Taxonomy& taxonomy) {
    std::vector<int> ranks(taxonomy.size());
    for (NodeIndex parent = kRoot; parent < taxonomy.size(); ++parent) {
        std::vector<std::pair<std::string, NodeIndex>> children;
        for (const NodeIndex child : taxonomy.children(parent))
            children.emplace_back(folded(taxonomy.name(child)), child);
        std::ranges::sort(children);
        int next = parent == kRoot ? 0 : ranks[parent] + 1;
        for (const auto& [name, child] : children)
            ranks[child] = std::exchange(next, next + taxonomy.branchEnd(child) - child);
    }
    return ranks;
}

}  // namespace

NodesPanel::NodesPanel(Session& session)
    : session_(session), reader_(session), table_(new FigureTable(tr("Figures by node"))) {
    makeColumn(this, {table_});
    table_->setTextElideMode(Qt::ElideLeft);
    connect(&session.figures(), &Figures::verdictChanged, this, &LazyPanel::invalidate);
    connect(table_, &FigureTable::chosen, this,
            [this](int row) { session_.selectNode(verdict_->cases.taxonomy().id(nodes_[row])); });
}

void NodesPanel::refresh() {
    reader_.read([](const Project& project) { return ranksByPath(*project.taxonomy()); },
                 [this](const std::vector<int>& ranks) { list(ranks); });
}

void NodesPanel::list(const std::vector<int>& ranks) {
    using Relation = DocumentFilter::Relation;
    table_->clearRows();
    verdict_ = session_.figures().verdict();
    nodes_.clear();
    if (!verdict_) return;
    const HeldOut& cases = verdict_->cases;
    for (NodeIndex node = 0; node < cases.taxonomy().size(); ++node)
        if (verdict_->nodes[node].texts.wanted + verdict_->nodes[node].texts.given > 0)
            nodes_.push_back(node);

    const auto at = [this](int row) -> const NodeFigures& { return verdict_->nodes[nodes_[row]]; };
    const auto opens = [this, &cases](Relation relation) {
        return [this, &cases, relation](int row) {
            session_.showDocuments(filterOf(cases.scope(), cases.taxonomy().id(nodes_[row]), relation));
        };
    };
    const auto ratio = [at, weighting = session_.figures().weighting()](double (Tally::*of)() const) {
        return [=](int row) { return (at(row).tally(weighting).*of)(); };
    };
    std::vector<FigureTable::Column> columns{
        {.title = tr("Node"),
         .text = [this, &cases](int row) { return pathText(cases.taxonomy(), nodes_[row]); },
         .rank = [this, ranks](int row) { return ranks[nodes_[row]]; }},
        FigureTable::counts(
            tr("Texts"), [at](int row) { return at(row).texts.wanted; }, opens(Relation::Labelled)),
        FigureTable::counts(
            tr("Errors"), [at](int row) { return at(row).errors; }, opens(Relation::Mistaken)),
        FigureTable::percents(tr("F1"), ratio(&Tally::f1)),
        FigureTable::percents(tr("Precision"), ratio(&Tally::precision)),
        FigureTable::percents(tr("Recall"), ratio(&Tally::recall))};
    if (cases.hasTraffic())
        columns.push_back(FigureTable::percents(
            tr("Lost %"), [at, &cases](int row) { return at(row).lostTraffic / cases.traffic(); }));
    table_->setRows(std::ssize(nodes_), std::move(columns), [at](int row) { return at(row).isUncertain(); });
}

}  // namespace taxo::ui
