#pragma once

#include <map>

#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// Grows a tree, from nothing or from an existing one whose nodes keep their ids.
class TaxonomyBuilder {
public:
    TaxonomyBuilder() = default;
    explicit TaxonomyBuilder(const Taxonomy& start);

    /// The child with exactly this name, added if it is new. The reference holds until the next addition.
    Node& child(NodeId parent, std::string_view name);
    /// The node at the end of a path of at least one name, added with its ancestors if it is new.
    Node& path(std::span<const std::string> names);

    /// In the order of adding, those of the start first.
    const std::vector<Node>& nodes() const { return nodes_; }
    Taxonomy build() const { return Taxonomy(nodes_); }

private:
    std::vector<Node> nodes_;
    std::map<std::pair<NodeId, std::string>, std::size_t> byParentAndName_;
    std::int64_t nextPosition_ = 0;
};

/// The tree of paths that are written as formatPath writes them.
Taxonomy taxonomyOfPaths(const std::vector<std::string>& paths);

/// Fails on a name that no node may have: an empty one, or one past the limit.
void checkNodeName(std::string_view name);

}  // namespace taxo
