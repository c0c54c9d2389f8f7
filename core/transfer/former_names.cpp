#include "core/transfer/former_names.h"

#include "core/store/history.h"

namespace taxo {
namespace {

/// Every node as it was first stored, or none if only imports have touched the tree.
std::vector<Node> nodesAsMade(const Project& project) {
    std::vector<StepId> steps;
    bool wasEdited = false;
    for (std::int64_t id = 1, last = number(historyPosition(project)); id <= last; ++id) {
        const Step step = readStep(project, StepId{id});
        if (step.nodes > 0) steps.push_back(step.id);
        wasEdited = wasEdited || (step.nodes > 0 && step.kind != StepKind::Import);
    }
    if (!wasEdited) return {};
    std::vector<Node> nodes;
    std::unordered_set<NodeId> seen;
    for (const StepId step : steps)
        for (const NodeChange& change : nodeChanges(project, step))
            if (seen.insert(change.id).second) nodes.push_back(change.after.node);
    return nodes;
}

}  // namespace

FormerNames::FormerNames(const Project& project, const Taxonomy& today) : project_(project), today_(today) {}

void FormerNames::resolve(LabelMatch& match) {
    if (match.unmatched.empty()) return;
    if (!std::exchange(loaded_, true)) former_ = Taxonomy(nodesAsMade(project_));
    if (former_.empty()) return;
    if (!matcher_) matcher_.emplace(former_);
    std::erase_if(match.unmatched, [&](const UnmatchedLabel& label) {
        const LabelMatch old = matcher_->match({{label.label}, label.mayHoldList});
        if (!label.candidates.empty() || !old.unmatched.empty()) return false;
        const std::size_t before = match.nodes.size();
        for (const NodeIndex node : old.nodes)
            if (const auto heir = today_.find(heirOf(project_, today_, former_.id(node)).node))
                match.nodes.push_back(*heir);
        return match.nodes.size() > before;
    });
    match.nodes = today_.deepest(today_.withAncestors(match.nodes));
}

}  // namespace taxo
