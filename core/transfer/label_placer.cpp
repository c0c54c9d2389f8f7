#include "core/transfer/label_placer.h"

#include "core/base/error.h"
#include "core/base/limits.h"

namespace taxo {
namespace {

/// A column of free text that is mistaken for labels must not fill the memory, or take long to advise on.
constexpr std::size_t kCountedLabels = 100'000;
constexpr std::size_t kAdviceSteps = 20'000'000;

LabelSyntax syntaxOf(const TableReader& table, const Mapping& mapping, const LabelChoices& choices) {
    if (mapping.labels->size() > 1 && mapping.labelColumns == LabelColumns::Levels) return {};
    if (choices.pathSeparator.empty() && std::ranges::count(table.columns(), kSeparatorColumn) > 0)
        return {">", ";"};
    const RecordMaker maker(table, mapping);
    std::vector<WrittenLabels> sample;
    for (const Row& row : table.sample())
        if (auto labels = row.fault.empty() ? maker.labelsOf(row) : std::nullopt)
            sample.push_back(std::move(*labels));
    return guessLabelSyntax(sample, choices.pathSeparator, choices.listSeparator);
}

}  // namespace

LabelPlacer::LabelPlacer(const Project& project, const Taxonomy& taxonomy, const LabelChoices& choices,
                         const TableReader& table, const Mapping& mapping)
    : taxonomy_(taxonomy),
      matcher_(taxonomy),
      formerNames_(project, taxonomy),
      syntax_(syntaxOf(table, mapping, choices)),
      addAll_(choices.addAll),
      builder_(taxonomy) {
    for (const std::string& label : choices.added) toAdd_.insert(nameKey(label));
    std::vector<std::pair<std::string, NodeIndex>> aliases;
    for (const auto& [label, path] : choices.mapped) {
        const LabelMatch target = matcher_.match({{path}});
        if (!target.unmatched.empty())
            fail("Can't map \"{}\": {}", label, matcher_.explain(target.unmatched[0]));
        aliases.emplace_back(label, target.nodes[0]);
    }
    for (const auto& [label, node] : aliases) matcher_.alias(label, node);
    if (addAll_ || !toAdd_.empty())
        for (const Node& node : taxonomy.nodes())
            byFoldedName_.try_emplace({node.parent, nameKey(node.name)}, node.id);
}

const std::vector<NodeId>& LabelPlacer::grow(const std::string& label) {
    const auto [entry, isNew] = lineages_.try_emplace(label);
    if (!isNew) return entry->second;
    const std::vector<std::string> names = syntax_.names(label);
    if (names.size() > limits::kTreeDepth)
        fail("A label is more than {} levels deep, which is the limit.", limits::kTreeDepth);
    NodeId parent = kRootId;
    for (const std::string& name : names) {
        const auto [child, isNewChild] = byFoldedName_.try_emplace({parent, nameKey(name)});
        if (isNewChild) child->second = builder_.child(parent, name).id;
        parent = entry->second.emplace_back(child->second);
    }
    return entry->second;
}

std::vector<NodeId> LabelPlacer::deepest(const NodeSet& matched,
                                         std::span<const std::vector<NodeId>* const> grown) const {
    std::vector<NodeId> labels = taxonomy_.ids(matched);
    for (const auto* lineage : grown) labels.push_back(lineage->back());
    if (labels.size() > 1 && !grown.empty()) {
        std::set<NodeId> implied;
        for (const auto* lineage : grown) implied.insert(lineage->begin(), lineage->end() - 1);
        for (const NodeIndex node : taxonomy_.withAncestors(matched))
            implied.insert(taxonomy_.node(node).parent);
        std::erase_if(labels, [&](NodeId label) { return implied.contains(label); });
    }
    std::ranges::sort(labels);
    labels.erase(std::ranges::unique(labels).begin(), labels.end());
    return labels;
}

LabelPlacer::Placement LabelPlacer::place(const std::optional<WrittenLabels>& written, std::size_t line) {
    if (!written) return {};
    Placement placement;
    LabelMatch match = matcher_.match(*written);
    formerNames_.resolve(match, syntax_);
    std::vector<const std::vector<NodeId>*> grown;
    for (const UnmatchedLabel& unmatched : match.unmatched) {
        for (const std::string_view part : unmatched.mayHoldList
                                               ? syntax_.labelsIn(unmatched.label)
                                               : std::vector<std::string_view>{unmatched.label}) {
            const std::string label(part);
            if ((addAll_ && unmatched.candidates.empty()) ||
                (!toAdd_.empty() && toAdd_.contains(nameKey(label)))) {
                if (const auto& lineage = grow(label); !lineage.empty()) grown.push_back(&lineage);
                continue;
            }
            placement.unknown.push_back(label);
            if (tallies_.size() < kCountedLabels)
                tallies_.try_emplace(label, Tally{{label, unmatched.candidates}, 0, line});
            if (const auto tally = tallies_.find(label); tally != tallies_.end()) ++tally->second.count;
        }
    }
    placement.labels = deepest(match.nodes, grown);
    // A row whose labels are all unknown isn't known to belong nowhere.
    if (placement.labels->empty() && !written->labels.empty()) placement.labels.reset();
    return placement;
}

std::span<const Node> LabelPlacer::addedNodes() const {
    return std::span(builder_.nodes()).subspan(taxonomy_.size());
}

std::vector<UnknownLabel> LabelPlacer::unknownLabels() const {
    std::vector<const Tally*> tallies;
    tallies.reserve(tallies_.size());
    for (const auto& entry : tallies_) tallies.push_back(&entry.second);
    std::ranges::sort(tallies, {}, [](const Tally* tally) {
        return std::tuple(-tally->count, tally->firstLine, std::string_view(tally->label.label));
    });
    std::vector<UnknownLabel> labels;
    for (const Tally* tally : tallies) {
        UnmatchedLabel unmatched = tally->label;
        if (unmatched.candidates.empty() && labels.size() * taxonomy_.size() < kAdviceSteps)
            unmatched.nearest = matcher_.nearest(unmatched.label);
        labels.push_back({unmatched.label, tally->count, tally->firstLine,
                          taxonomy_.paths(std::span(unmatched.candidates)
                                              .first(std::min<std::size_t>(unmatched.candidates.size(), 50))),
                          unmatched.nearest ? taxonomy_.path(*unmatched.nearest) : "",
                          matcher_.explain(unmatched)});
    }
    return labels;
}

}  // namespace taxo
