#include "ui/review/node_report.h"

#include "core/review/disagreements.h"
#include "core/review/health.h"
#include "ui/curation/edit_dialog.h"
#include "ui/theme/offer.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kMostRows = 2000;

}  // namespace

NodeReport::NodeReport(Session& session, const QString& title, const QString& purpose, const QString& advice,
                       const QStringList& headings, Source source)
    : session_(session),
      source_(std::move(source)),
      reader_(session),
      list_(makeList(title, headings)),
      merge_(makeButton(tr("Merge the two…"))) {
    stack_->addWidget(list_);
    stack_->addWidget(new EmptyState(tr("Nothing to show"), advice));
    list_->setTextElideMode(Qt::ElideLeft);
    makeColumn(this, {stack_}, 0, 0)
        ->insertLayout(0,
                       makeRow(nullptr, {makeLabel(purpose, Type::Body, Tone::Muted), nullptr, merge_}, 10));
    Offer::table(list_, title);
    setFocusProxy(list_);
    merge_->hide();
    connect(&session.figures(), &Figures::changed, this, &NodeReport::load);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this] {
        const Row* row = chosenRow();
        merge_->setVisible(row && row->twin);
        if (row)
            session_.select(
                {.workspace = Workspace::Review, .node = row->node, .filter = session_.selection().filter});
    });
    connect(list_, &QTreeWidget::itemActivated, this,
            [this] { session_.showDocuments({.branch = chosenRow()->node}); });
    connect(merge_, &QPushButton::clicked, this,
            [this] { emit mergeWanted(chosenRow()->node, *chosenRow()->twin); });
}

void NodeReport::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    load();
}

const NodeReport::Row* NodeReport::chosenRow() const {
    const int row = list_->indexOfTopLevelItem(list_->currentItem());
    return row < 0 ? nullptr : &rows_[row];
}

void NodeReport::load() {
    if (!isVisible() || !session_.figures().census()) return;
    reader_.read(source_(), [this](std::vector<Row> rows) {
        list_->clear();
        rows_ = std::move(rows);
        for (const Row& row : rows_) addRow(list_, row.cells);
        stack_->setCurrentIndex(rows_.empty() ? 1 : 0);
    });
}

NodeReport* makeHealthReport(Session& session) {
    const auto source = [&session] {
        return [verdict = session.figures().verdict(),
                taxonomy = session.state().taxonomy](const Project& project) {
            std::vector<NodeReport::Row> rows;
            for (const Ailment& ailment :
                 checkHealth(*taxonomy, countByNode(project, *taxonomy), verdict ? &verdict->cases : nullptr))
                if (rows.size() < kMostRows)
                    rows.push_back(
                        {taxonomy->id(ailment.node),
                         {pathText(*taxonomy, ailment.node), qs(ailment.description)},
                         ailment.other ? std::optional(taxonomy->id(*ailment.other)) : std::nullopt});
            return rows;
        };
    };
    return new NodeReport(
        session, NodeReport::tr("Taxonomy health"),
        NodeReport::tr("Pairs that the model can't tell apart, and nodes with few texts or none."),
        NodeReport::tr("Every node has enough texts, and none is often taken for another."),
        {NodeReport::tr("Node"), NodeReport::tr("Finding")}, source);
}

NodeReport* makeAgreementReport(Session& session) {
    const auto read = [](const Project& project) {
        const auto taxonomy = project.taxonomy();
        std::vector<NodeReport::Row> rows;
        for (const NodeAgreement& node : agreementByNode(project))
            if (rows.size() < kMostRows)
                rows.push_back({taxonomy->id(node.node),
                                {pathText(*taxonomy, node.node), percentText(node.agreement),
                                 QString::number(node.kappa, 'f', 2), countText(node.onlyOne)}});
        return rows;
    };
    return new NodeReport(
        session, NodeReport::tr("Agreement by node"),
        NodeReport::tr("When one labeller gives a node, how often does another?"),
        NodeReport::tr("Bring in a colleague's labels with Project › Merge another person's labels."),
        {NodeReport::tr("Node"), NodeReport::tr("Agreement"), NodeReport::tr("Kappa"),
         NodeReport::tr("Disputes")},
        [read] { return read; });
}

}  // namespace taxo::ui
