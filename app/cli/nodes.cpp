#include "app/cli/nodes.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/formats/label_matcher.h"

namespace taxo::cli {

NodeId nodeNamed(const Project& project, const std::string& path) {
    if (path.empty()) return kRootId;
    const auto taxonomy = project.taxonomy();
    if (const auto exact = taxonomy->findPath(path)) return taxonomy->id(*exact);
    LabelMatcher matcher(*taxonomy);
    LabelMatch match = matcher.match({{path}});
    if (match.unmatched.empty() && match.nodes.size() == 1) return taxonomy->id(match.nodes.front());
    UnmatchedLabel unmatched =
        match.unmatched.empty() ? UnmatchedLabel{path, match.nodes} : match.unmatched.front();
    unmatched.nearest = matcher.nearest(path);
    fail("{} Write the full path of one node.", matcher.explain(unmatched));
}

Json pathsOf(const Taxonomy& taxonomy, const Labels& labels) {
    return labels ? Json(taxonomy.paths(taxonomy.indices(*labels))) : Json();
}

}  // namespace taxo::cli
