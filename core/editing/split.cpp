#include "core/editing/split.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/editing/tree.h"
#include "core/similar/spelling.h"
#include "core/similar/word_index.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

constexpr std::size_t kVoters = 7;
constexpr float kLeastVote = 0.3F;

/// The part with at least twice the votes of any other.
std::optional<std::size_t> clearWinner(std::vector<float> votes) {
    const auto best = std::ranges::max_element(votes);
    const float most = std::exchange(*best, 0.0F);
    if (most < kLeastVote || most < 2 * std::ranges::max(votes)) return std::nullopt;
    return best - votes.begin();
}

/// The words of the parts' names that only one part has, and the node's own name doesn't.
std::map<std::string, std::size_t> tellingStems(std::string_view nodeName,
                                                const std::vector<std::string>& parts) {
    std::map<std::string, std::size_t> owners;
    std::set<std::string> common = stemsOf(nodeName);
    for (std::size_t part = 0; part < parts.size(); ++part)
        for (const std::string& stem : stemsOf(parts[part]))
            if (!owners.emplace(stem, part).second) common.insert(stem);
    for (const std::string& stem : common) owners.erase(stem);
    return owners;
}

}  // namespace

SplitPlan proposeSplit(const Project& project, NodeId node, const std::vector<std::string>& parts) {
    if (parts.empty()) fail<UsageError>("Name the parts to split the node into.");
    if (node == kRootId) fail<UsageError>("Name the node to split. The top level has no texts of its own.");
    const auto taxonomy = project.taxonomy();
    const auto owners = tellingStems(taxonomy->name(requireNode(*taxonomy, node)), parts);
    SplitPlan plan{node, parts};
    std::vector<std::string> texts;
    for (const DocumentId id : documentsInBranch(project, node)) {
        Document document = readDocument(project, id);
        if (std::ranges::count(*document.annotation.labels, node) == 0) continue;
        std::vector<float> votes(parts.size());
        for (const std::string& stem : stemsOf(document.text))
            if (const auto owner = owners.find(stem); owner != owners.end()) ++votes[owner->second];
        plan.assignments.push_back({id, clearWinner(votes)});
        texts.push_back(std::move(document.text));
    }
    const WordIndex index(texts);
    const auto byName = plan.assignments;
    for (std::size_t text = 0; text < texts.size(); ++text) {
        if (byName[text].part) continue;
        std::vector<float> votes(parts.size());
        for (const Neighbour& neighbour : index.nearest(texts[text], kVoters))
            if (const auto part = byName[neighbour.text].part) votes[*part] += neighbour.similarity;
        plan.assignments[text].part = clearWinner(votes);
    }
    return plan;
}

void applySplit(Project& project, const SplitPlan& plan) {
    Edit edit(project, "");
    const auto taxonomy = project.taxonomy();
    edit.setWhy(phrase("Split {} into {}", taxonomy->path(requireNode(*taxonomy, plan.node)),
                       fmt::join(plan.parts, ", ")));
    std::vector<NodeId> children;
    for (const std::string& name : plan.parts) {
        Node child = newChild(*taxonomy, plan.node, name);
        child.position += std::ssize(children);
        edit.putNode(child);
        children.push_back(child.id);
    }
    for (const auto& [document, part] : plan.assignments) {
        Annotation annotation = readDocument(project, document, Detail::WithoutText).annotation;
        if (!part || !annotation.labels) continue;
        std::ranges::replace(*annotation.labels, plan.node, children.at(*part));
        if (annotation.origin == LabelOrigin::Imported) annotation.origin = LabelOrigin::Corrected;
        edit.annotate(document, std::move(annotation));
    }
    edit.commit();
}

}  // namespace taxo
