#pragma once

#include <map>
#include <unordered_map>

#include "core/formats/label_syntax.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// The form in which two names count as the same: folded, with plain apostrophes and dashes, `&` for `&amp;`,
/// and no full stop at the end.
std::string nameKey(std::string_view name);

struct UnmatchedLabel {
    std::string label;
    NodeSet candidates;  ///< What an ambiguous label could mean. Empty for an unknown one.
    bool mayHoldList = false;
    std::optional<NodeIndex> nearest;  ///< For explain(), from LabelMatcher::nearest().
};

struct LabelMatch {
    NodeSet nodes;  ///< The deepest ones.
    std::vector<UnmatchedLabel> unmatched;
};

/// Finds the nodes that people mean: by path with any usual separator, by id or by bare name, in any letter
/// case and spacing. The exact spelling always wins. The taxonomy must outlive the matcher.
class LabelMatcher {
public:
    explicit LabelMatcher(const Taxonomy& taxonomy);

    /// A row's other labels settle a bare name that several nodes have, as in `Men`, `Shoes`.
    LabelMatch match(const WrittenLabels& written);
    /// From now on the label means this node, unless it is another's exact path.
    void alias(std::string_view label, NodeIndex node);

    /// The node that is spelled most like an unknown label.
    std::optional<NodeIndex> nearest(std::string_view label) const;
    /// A sentence that names the label, and the nodes that it could mean.
    std::string explain(const UnmatchedLabel& unmatched) const;

private:
    /// One label. Without nodes it is unknown.
    struct Reading {
        std::string label;
        NodeSet nodes;
        bool ambiguous = false;
    };
    using Readings = std::vector<Reading>;

    const Readings& readCached(const std::string& text, bool mayHoldList);
    Readings readList(std::string_view text, std::string_view separator) const;
    Reading readLabel(std::string_view label) const;
    NodeSet byPath(std::string_view label) const;
    NodeSet walk(std::span<const std::string_view> pieces, bool mayJoin) const;
    NodeSet children(NodeIndex parent, std::string_view name) const;
    NodeSet byName(std::string_view name) const;
    NodeSet supportedBy(const NodeSet& candidates, const NodeSet& mentioned) const;

    const Taxonomy& taxonomy_;
    std::vector<std::string> foldedNames_;
    std::unordered_map<std::string, NodeSet> byFoldedName_;
    std::unordered_map<std::string, NodeSet> byExternalId_;
    std::unordered_map<std::string, NodeIndex> aliases_;
    std::array<std::unordered_map<std::string, Readings>, 2> cache_;
};

}  // namespace taxo
