// Which nodes the canvas shows.
#include "ui/tree/canvas.h"

namespace taxo::ui {
namespace {

constexpr double kLegibleZoom = 0.72;
constexpr double kTightSpacing = 8;
constexpr double kAirySpacing = 20;
constexpr std::size_t kArcs = 3;
constexpr std::size_t kNodesOfToken = 4;

}  // namespace

Canvas::Canvas(Session& session) : TreeView(session), confusionReader_(session) {
    setAccessibleName(tr("Tree"));
}

Folding::Size Canvas::sizes() const {
    const Census* census = session().figures().census().get();
    return [census](NodeIndex node) { return census ? census->inBranch[node] : 0; };
}

NodeSet Canvas::keptNodes() const {
    NodeSet needed;
    if (const auto node = currentNode()) needed.push_back(*node);
    for (const Loss& loss : confusions_)
        needed.insert(needed.end(), {loss.pairing.labelled, loss.pairing.predicted});
    if (!showsText()) return taxonomy().withAncestors(needed);

    const Focus& focus = session().focus();
    if (focus.labels()) needed.insert(needed.end(), focus.labels()->begin(), focus.labels()->end());
    if (!focus.prediction()) return taxonomy().withAncestors(needed);
    const Prediction& prediction = *focus.prediction();
    needed.insert(needed.end(), prediction.labels.begin(), prediction.labels.end());
    NodeSet kept = likelyNodes(taxonomy(), prediction.scores, needed);
    if (session().selection().token) {
        Scores lit;
        for (const Score& score : prediction.scores)
            if (const auto value = colouring().value(score.node))
                lit.push_back({score.node, static_cast<float>(value->position)});
        std::ranges::sort(lit, std::greater(), &Score::probability);
        for (std::size_t rank = 0; rank < std::min(lit.size(), kNodesOfToken); ++rank)
            kept.push_back(lit[rank].node);
    }
    return taxonomy().withAncestors(kept);
}

void Canvas::rebuild(bool newTree) {
    if (newTree) confusions_.clear();
    const std::string_view text =
        showsText() ? std::string_view(session().focus().text()) : std::string_view();
    if (std::exchange(wasShowingText_, showsText()) != showsText() || text != foldedText_) {
        foldedText_ = text;
        textFolding_ = {};
        closed_.clear();
        framed_ = true;
    }
    findConfusions();
    arrangeAround(currentNode().value_or(kRoot));
}

void Canvas::arrange() {
    const NodeSet kept = keptNodes();
    const Folding::Size size = sizes();
    // The way to the selected node is open only for as long as that is selected.
    Folding inUse = folding();
    const auto node = currentNode();
    if (!showsText() || kept.empty()) {
        inUse.open(kRootId);
        for (const NodeIndex step : node ? taxonomy().lineage(*node) : NodeSet{})
            inUse.open(taxonomy().id(step));
        if (!node && overview_ && !showsText() && session().figures().census())
            inUse.openOverview(taxonomy(), size);
    }
    const auto children = [&](NodeIndex parent) {
        return closed_.contains(taxonomy().id(parent)) ? NodeSet{}
                                                       : inUse.shownChildren(taxonomy(), parent, kept, size);
    };
    const auto width = [this](const Box& box) { return widthOf(box); };
    layout_ = TreeLayout(taxonomy(), children, width, showsText() ? kAirySpacing : kTightSpacing);
    if (showsText() && layout_.bounds().height() > stage().height())
        layout_ = TreeLayout(taxonomy(), children, width, kTightSpacing);
    placeArcs();
}

void Canvas::arrangeAround(NodeIndex anchor) {
    if (!upToDate()) return;
    const auto before = placeOf(anchor);
    arrange();
    if (framed_)
        frame(kLegibleZoom);
    else if (const auto after = placeOf(anchor); before && after)
        pan(*before - *after);
    else
        pan({});
    update();
}

void Canvas::findConfusions() {
    const auto& verdict = session().figures().verdict();
    const auto node = showsText() || !verdict ? std::nullopt : currentNode();
    if (confusionsFor_.first.lock() == verdict && confusionsFor_.second == node) return;
    if (confusionsFor_.second != node) confusions_.clear();
    confusionsFor_ = {verdict, node};
    confusionReader_.cancel();
    if (!node) return;
    const auto find = [=](const Project&) {
        std::vector<Loss> losses = confusionsOf(verdict->cases, *node, Weighting::Texts, 3 * kArcs);
        // An edge already joins two nodes of one path, and "no label" has no box.
        std::erase_if(losses, [&](const Loss& loss) {
            const auto [upper, lower] = std::minmax(loss.pairing.labelled, loss.pairing.predicted);
            return verdict->cases.taxonomy().inBranch(lower, upper);
        });
        losses.resize(std::min(losses.size(), kArcs));
        return losses;
    };
    confusionReader_.read(find, [this, node](std::vector<Loss> losses) {
        confusions_ = std::move(losses);
        if (!confusions_.empty()) arrangeAround(*node);
    });
}

void Canvas::placeArcs() {
    arcs_.clear();
    for (const Loss& loss : confusions_) {
        const Box* from = layout_.boxOf(loss.pairing.labelled);
        const Box* to = layout_.boxOf(loss.pairing.predicted);
        if (!from || !to) continue;
        const double reach =
            std::max(from->rect.right(), to->rect.right()) + 44 + 40 * static_cast<double>(arcs_.size());
        arcs_.push_back({loss,
                         {from->rect.right(), from->rect.center().y() + 6},
                         {to->rect.right() + 2, to->rect.center().y() - 6},
                         reach});
    }
}

void Canvas::reveal(NodeIndex node) {
    for (NodeIndex above = node; above != kRoot;) {
        above = taxonomy().parent(above);
        closed_.erase(taxonomy().id(above));
    }
    arrangeAround(node);
    if (layout_.boxOf(node)) bringChildrenIntoView(node);
}

void Canvas::toggle(NodeIndex node) {
    const Box* box = layout_.boxOf(node);
    if (!box || taxonomy().isLeaf(node)) return;
    const NodeId id = taxonomy().id(node);
    framed_ = false;
    if (box->hasShownChildren) {
        closed_.insert(id);
        folding().close(id);
        return arrangeAround(node);
    }
    closed_.erase(id);
    folding().open(id);
    arrangeAround(node);
    bringChildrenIntoView(node);
}

void Canvas::bringChildrenIntoView(NodeIndex node) {
    QRectF opened = layout_.boxOf(node)->rect;
    for (const NodeIndex child : taxonomy().children(node))
        if (const Box* shown = layout_.boxOf(child)) opened |= shown->rect;
    bringIntoView(opened);
    bringIntoView(layout_.boxOf(node)->rect);
}

void Canvas::unfoldAll(bool open) {
    closed_.clear();
    folding().setAll(open);
    overview_ = false;
    framed_ = true;
    arrangeAround(kRoot);
}

void Canvas::setEdgeMeasure(EdgeMeasure measure) {
    edgeMeasure_ = measure;
    update();
}

std::optional<float> Canvas::edgeValue(NodeIndex node) const {
    if (edgeMeasure_ == EdgeMeasure::Prior) return session().figures().prior(node);
    const auto edge = session().figures().edge(node);
    if (!edge || !edge->down || edgeMeasure_ == EdgeMeasure::None) return std::nullopt;
    if (edgeMeasure_ == EdgeMeasure::Difference) return *edge->down - edge->prior;
    return edgeMeasure_ == EdgeMeasure::Down ? edge->down : edge->up;
}

std::optional<NodeIndex> Canvas::beside(NodeIndex node, int by) const {
    const Box* box = layout_.boxOf(node);
    const Box* next = box ? layout_.neighbour(*box, by) : nullptr;
    return next ? std::optional(next->node) : TreeView::beside(node, by);
}

void Canvas::fillMenu(QMenu& menu, NodeIndex node) {
    if (const Box* box = layout_.boxOf(node); box && !taxonomy().isLeaf(node))
        menu.addAction(box->hasShownChildren ? tr("Fold") : tr("Unfold"), this,
                       [this, node] { toggle(node); });
    if (node != kRoot) return;
    menu.addAction(tr("Unfold all"), this, [this] { unfoldAll(true); });
    menu.addAction(tr("Fold all"), this, [this] { unfoldAll(false); });
}

}  // namespace taxo::ui
