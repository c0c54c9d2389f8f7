#pragma once

#include <set>

#include "core/formats/corpus_reader.h"
#include "core/formats/label_matcher.h"
#include "core/taxonomy/builder.h"
#include "core/transfer/former_names.h"
#include "core/transfer/import.h"

namespace taxo {

/// Finds the nodes of a file's labels, adds those that may be added, and counts the rest.
class LabelPlacer {
public:
    struct Placement {
        std::optional<std::vector<NodeId>> labels;  ///< The deepest ones, ascending.
        std::vector<std::string> unknown;
    };

    LabelPlacer(const Project& project, const Taxonomy& taxonomy, const LabelChoices& choices,
                const TableReader& table, const Mapping& mapping);

    Placement place(const std::optional<WrittenLabels>& written, std::size_t line);

    /// Parents first.
    std::span<const Node> addedNodes() const;
    Taxonomy grownTaxonomy() const { return builder_.build(); }
    std::vector<UnknownLabel> unknownLabels() const;

private:
    struct Tally {
        UnmatchedLabel label;
        std::int64_t count = 0;
        std::size_t firstLine = 0;
    };

    /// The new node and its ancestors, from the top down.
    const std::vector<NodeId>& grow(const std::string& label);
    std::vector<NodeId> deepest(const NodeSet& matched,
                                std::span<const std::vector<NodeId>* const> grown) const;

    const Taxonomy& taxonomy_;
    LabelMatcher matcher_;
    FormerNames formerNames_;
    LabelSyntax syntax_;
    bool addAll_;
    std::set<std::string> toAdd_;
    TaxonomyBuilder builder_;
    std::map<std::pair<NodeId, std::string>, NodeId> byFoldedName_;
    std::unordered_map<std::string, std::vector<NodeId>> lineages_;
    std::unordered_map<std::string, Tally> tallies_;
};

}  // namespace taxo
