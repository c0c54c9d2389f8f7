#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/ids.h"
#include "core/base/json.h"

namespace taxo {

/// A node's place in one Taxonomy, in pre-order. Unlike a NodeId it means nothing in another.
using NodeIndex = std::int32_t;
/// The implicit root, as the parent of the top level.
inline constexpr NodeIndex kRoot = -1;
/// Ascending, without repeats.
using NodeSet = std::vector<NodeIndex>;

struct Node {
    NodeId id{};
    NodeId parent = kRootId;
    std::string name;
    std::string externalId;
    std::string description;
    std::int64_t position = 0;  ///< Orders siblings.

    bool operator==(const Node&) const = default;
};

/// An id that no other project has, so a model's nodes never match a stranger's by accident.
NodeId freshNodeId();

/// An immutable tree in pre-order: a parent comes before its children, and a branch is one range.
class Taxonomy {
public:
    Taxonomy() : Taxonomy(std::vector<Node>{}) {}
    /// Fails on a missing parent, a cycle, or a tree past the limits.
    explicit Taxonomy(std::vector<Node> nodes);

    NodeIndex size() const { return static_cast<NodeIndex>(nodes_.size()); }
    bool empty() const { return nodes_.empty(); }
    const std::vector<Node>& nodes() const { return nodes_; }
    const Node& node(NodeIndex index) const { return nodes_[index]; }
    const std::string& name(NodeIndex index) const { return nodes_[index].name; }
    NodeId id(NodeIndex index) const { return index == kRoot ? kRootId : nodes_[index].id; }
    NodeIndex parent(NodeIndex index) const { return parents_[index]; }
    /// The top level for kRoot.
    std::span<const NodeIndex> children(NodeIndex index) const { return children_[index + 1]; }
    bool isLeaf(NodeIndex index) const { return branchEnds_[index] == index + 1; }
    /// 0 at the top level.
    int depth(NodeIndex index) const { return depths_[index]; }
    int levels() const { return levels_; }
    /// The branch of `index` is the range [index, branchEnd(index)).
    NodeIndex branchEnd(NodeIndex index) const { return index == kRoot ? size() : branchEnds_[index]; }
    bool inBranch(NodeIndex node, NodeIndex branch) const {
        return node >= branch && node < branchEnd(branch);
    }

    /// From the top level down to the node itself.
    NodeSet lineage(NodeIndex index) const;
    std::vector<std::string> names(NodeIndex index) const;
    std::string path(NodeIndex index) const;
    std::vector<std::string> paths(std::span<const NodeIndex> nodes) const;

    std::optional<NodeIndex> find(NodeId id) const;
    /// Both match exactly. core/formats matches labels as people write them.
    std::optional<NodeIndex> findChild(NodeIndex parent, std::string_view name) const;
    std::optional<NodeIndex> findPath(std::string_view path) const;
    /// Whether a sibling has the same name, so that the path would be ambiguous.
    bool hasNamesake(NodeIndex index) const {
        return byParentAndName_.count(childKey(parent(index), name(index))) > 1;
    }

    /// Leaves out ids that this tree doesn't have.
    NodeSet indices(std::span<const NodeId> ids) const;
    std::vector<NodeId> ids(std::span<const NodeIndex> nodes) const;
    NodeSet withAncestors(std::span<const NodeIndex> nodes) const;
    /// Leaves out each node that another one implies.
    NodeSet deepest(NodeSet nodes) const;

private:
    static std::uint64_t childKey(NodeIndex parent, std::string_view name);

    std::vector<Node> nodes_;
    std::vector<NodeIndex> parents_;
    std::vector<NodeIndex> branchEnds_;
    std::vector<int> depths_;
    std::vector<std::vector<NodeIndex>> children_;
    std::unordered_map<NodeId, NodeIndex> byId_;
    std::unordered_multimap<std::uint64_t, NodeIndex> byParentAndName_;
    int levels_ = 0;
};

void to_json(Json& json, const Node& node);
void from_json(const Json& json, Node& node);
void to_json(Json& json, const Taxonomy& taxonomy);
void from_json(const Json& json, Taxonomy& taxonomy);

}  // namespace taxo
