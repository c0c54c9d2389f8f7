#include "core/transfer/former_names.h"

#include "core/store/history.h"

namespace taxo {
namespace {

/// The steps that changed the tree, or none if they are all imports.
std::vector<StepId> stepsOfEditedTree(const Project& project) {
    std::vector<StepId> steps;
    bool wasEdited = false;
    for (std::int64_t id = 1, last = number(historyPosition(project)); id <= last; ++id) {
        const Step step = readStep(project, StepId{id});
        if (step.nodes > 0) steps.push_back(step.id);
        wasEdited = wasEdited || (step.nodes > 0 && step.kind != StepKind::Import);
    }
    return wasEdited ? steps : std::vector<StepId>();
}

}  // namespace

FormerNames::FormerNames(const Project& project, const Taxonomy& today) : project_(project), today_(today) {}

void FormerNames::load() {
    if (std::exchange(loaded_, true)) return;
    std::vector<Node> nodes;
    std::unordered_set<NodeId> seen;
    for (const StepId step : stepsOfEditedTree(project_))
        for (const NodeChange& change : nodeChanges(project_, step)) {
            const Node& node = change.after.node;
            children_[{node.parent, nameKey(node.name)}] = change.id;
            if (seen.insert(change.id).second) nodes.push_back(node);
        }
    asMade_ = Taxonomy(std::move(nodes));
}

std::optional<NodeId> FormerNames::child(NodeId parent, std::string_view name) {
    load();
    const auto found = children_.find({parent, nameKey(name)});
    return found == children_.end() ? std::nullopt : std::optional(found->second);
}

NodeId FormerNames::heir(NodeId node) const {
    return heirOf(project_, today_, node).node;
}

/// A full path of any time, or else any way to write a label of the tree as it was made.
std::vector<NodeId> FormerNames::nodesMeant(const UnmatchedLabel& label, const LabelSyntax& syntax) {
    std::optional<NodeId> at = kRootId;
    for (const std::string& name : syntax.names(label.label))
        if (at) at = child(*at, name);
    if (at) return {*at};
    if (!matcher_) matcher_.emplace(asMade_);
    const LabelMatch old = matcher_->match({{label.label}, label.mayHoldList});
    return old.unmatched.empty() ? asMade_.ids(old.nodes) : std::vector<NodeId>();
}

void FormerNames::resolve(LabelMatch& match, const LabelSyntax& syntax) {
    if (match.unmatched.empty()) return;
    load();
    if (asMade_.empty()) return;
    std::erase_if(match.unmatched, [&](const UnmatchedLabel& label) {
        if (!label.candidates.empty()) return false;
        const std::size_t before = match.nodes.size();
        for (const NodeId node : nodesMeant(label, syntax))
            if (const auto today = today_.find(heir(node)); today.value_or(kRoot) != kRoot)
                match.nodes.push_back(*today);
        return match.nodes.size() > before;
    });
    match.nodes = today_.deepest(today_.withAncestors(match.nodes));
}

}  // namespace taxo
