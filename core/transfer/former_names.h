#pragma once

#include "core/formats/label_matcher.h"
#include "core/store/project.h"

namespace taxo {

/// Follows labels from the paths that nodes were made with to today's nodes. So a file from before a rename,
/// move, merge or deletion neither loses its labels nor brings the old nodes back.
class FormerNames {
public:
    FormerNames(const Project& project, const Taxonomy& today);

    /// Moves what a former path explains from the unmatched labels to the nodes.
    void resolve(LabelMatch& match);

private:
    const Project& project_;
    const Taxonomy& today_;
    bool loaded_ = false;
    Taxonomy former_;
    std::optional<LabelMatcher> matcher_;
};

}  // namespace taxo
