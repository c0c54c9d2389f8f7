#pragma once

#include <map>

#include "core/formats/label_matcher.h"
#include "core/formats/label_syntax.h"
#include "core/store/project.h"

namespace taxo {

/// Follows paths that nodes once had to today's nodes. So a file from before a rename, move, merge or
/// deletion neither loses its labels nor brings the old nodes back.
class FormerNames {
public:
    FormerNames(const Project& project, const Taxonomy& today);

    /// Moves what a former path explains from the unmatched labels to the nodes.
    void resolve(LabelMatch& match, const LabelSyntax& syntax);

    /// The node that last had this name under this parent. Either may be gone today.
    std::optional<NodeId> child(NodeId parent, std::string_view name);
    /// Who stands for it today, which may be the root.
    NodeId heir(NodeId node) const;

private:
    void load();
    std::vector<NodeId> nodesMeant(const UnmatchedLabel& label, const LabelSyntax& syntax);

    const Project& project_;
    const Taxonomy& today_;
    bool loaded_ = false;
    std::map<std::pair<NodeId, std::string>, NodeId> children_;
    Taxonomy asMade_;
    std::optional<LabelMatcher> matcher_;
};

}  // namespace taxo
