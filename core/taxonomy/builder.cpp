#include "core/taxonomy/builder.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/taxonomy/path.h"

namespace taxo {

TaxonomyBuilder::TaxonomyBuilder(const Taxonomy& start) : nodes_(start.nodes()) {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        byParentAndName_.emplace(std::pair(nodes_[i].parent, nodes_[i].name), i);
        nextPosition_ = std::max(nextPosition_, nodes_[i].position + 1);
    }
}

Node& TaxonomyBuilder::child(NodeId parent, std::string_view name) {
    std::pair key(parent, std::string(trimmed(name)));
    if (const auto known = byParentAndName_.find(key); known != byParentAndName_.end())
        return nodes_[known->second];
    checkNodeName(key.second);
    if (nodes_.size() >= limits::kNodes)
        fail("The taxonomy has more than {} nodes, which is the limit.", limits::kNodes);
    nodes_.push_back(
        {.id = freshNodeId(), .parent = parent, .name = key.second, .position = nextPosition_++});
    byParentAndName_.emplace(std::move(key), nodes_.size() - 1);
    return nodes_.back();
}

Node& TaxonomyBuilder::path(std::span<const std::string> names) {
    if (names.size() > limits::kTreeDepth)
        fail("A path is more than {} levels deep, which is the limit.", limits::kTreeDepth);
    NodeId parent = kRootId;
    for (const std::string& name : names.first(names.size() - 1)) parent = child(parent, name).id;
    return child(parent, names.back());
}

Taxonomy taxonomyOfPaths(const std::vector<std::string>& paths) {
    TaxonomyBuilder builder;
    for (const std::string& path : paths) builder.path(parsePath(path));
    return builder.build();
}

void checkNodeName(std::string_view name) {
    if (trimmed(name).empty()) fail("A node has an empty name. Give it one.");
    if (name.size() > limits::kNameBytes)
        fail("A node's name is longer than {} bytes, which is the limit.", limits::kNameBytes);
}

}  // namespace taxo
