#include "core/taxonomy/taxonomy.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <random>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/limits.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

NodeSet sortedUnique(NodeSet nodes) {
    std::ranges::sort(nodes);
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

std::vector<Node> inPreOrder(std::vector<Node> nodes) {
    std::unordered_map<NodeId, std::vector<Node*>> families;
    for (Node& node : nodes) families[node.parent].push_back(&node);
    std::vector<Node> ordered;
    ordered.reserve(nodes.size());
    std::vector<Node*> pending;
    const auto queueChildren = [&](NodeId parent) {
        auto family = families.extract(parent);
        if (!family) return;
        std::ranges::stable_sort(family.mapped(), {}, &Node::position);
        pending.insert(pending.end(), family.mapped().rbegin(), family.mapped().rend());
    };
    queueChildren(kRootId);
    while (!pending.empty()) {
        ordered.push_back(std::move(*pending.back()));
        pending.pop_back();
        queueChildren(ordered.back().id);
    }
    if (!families.empty())
        fail("The node \"{}\" has no way to the top level: its parent is missing, or is below it.",
             families.begin()->second.front()->name);
    return ordered;
}

}  // namespace

NodeId freshNodeId() {
    thread_local std::mt19937_64 random(std::uint64_t{std::random_device()()} << 32 | std::random_device()());
    // 53 bits, so that an id survives any JSON reader.
    return NodeId{std::uniform_int_distribution<std::int64_t>(1, (std::int64_t{1} << 53) - 1)(random)};
}

Taxonomy::Taxonomy(std::vector<Node> nodes) {
    if (nodes.size() > limits::kNodes)
        fail("The taxonomy has more than {} nodes, which is the limit.", limits::kNodes);
    nodes_ = inPreOrder(std::move(nodes));
    children_.resize(nodes_.size() + 1);
    byId_.reserve(nodes_.size());
    byParentAndName_.reserve(nodes_.size());
    for (NodeIndex index = 0; index < size(); ++index) {
        const Node& node = nodes_[index];
        if (node.id == kRootId || !byId_.emplace(node.id, index).second)
            fail("The node \"{}\" has the id of another node.", node.name);
        const NodeIndex parent = node.parent == kRootId ? kRoot : byId_.at(node.parent);
        parents_.push_back(parent);
        depths_.push_back(parent == kRoot ? 0 : depths_[parent] + 1);
        branchEnds_.push_back(index + 1);
        children_[parent + 1].push_back(index);
        byParentAndName_.emplace(childKey(parent, node.name), index);
        levels_ = std::max(levels_, depths_.back() + 1);
        if (levels_ > limits::kTreeDepth)
            fail("The node \"{}\" is more than {} levels deep, which is the limit.", node.name,
                 limits::kTreeDepth);
    }
    for (NodeIndex index = size() - 1; index >= 0; --index)
        if (const NodeIndex parent = parents_[index]; parent != kRoot)
            branchEnds_[parent] = std::max(branchEnds_[parent], branchEnds_[index]);
}

std::uint64_t Taxonomy::childKey(NodeIndex parent, std::string_view name) {
    return stableHash(name) + static_cast<std::uint64_t>(parent);
}

NodeSet Taxonomy::lineage(NodeIndex index) const {
    NodeSet nodes;
    for (; index != kRoot; index = parents_[index]) nodes.push_back(index);
    std::ranges::reverse(nodes);
    return nodes;
}

std::vector<std::string> Taxonomy::names(NodeIndex index) const {
    std::vector<std::string> result;
    for (const NodeIndex step : lineage(index)) result.push_back(name(step));
    return result;
}

std::string Taxonomy::path(NodeIndex index) const {
    return formatPath(names(index));
}

std::vector<std::string> Taxonomy::paths(std::span<const NodeIndex> nodes) const {
    std::vector<std::string> result;
    for (const NodeIndex index : nodes) result.push_back(path(index));
    return result;
}

std::optional<NodeIndex> Taxonomy::find(NodeId id) const {
    const auto found = byId_.find(id);
    return found == byId_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<NodeIndex> Taxonomy::findChild(NodeIndex parent, std::string_view name) const {
    for (auto [entry, end] = byParentAndName_.equal_range(childKey(parent, name)); entry != end; ++entry)
        if (parents_[entry->second] == parent && nodes_[entry->second].name == name) return entry->second;
    return std::nullopt;
}

std::optional<NodeIndex> Taxonomy::findPath(std::string_view path) const {
    std::optional<NodeIndex> node = kRoot;
    for (const std::string& name : parsePath(path)) {
        node = findChild(*node, name);
        if (!node) break;
    }
    return node;
}

NodeSet Taxonomy::indices(std::span<const NodeId> ids) const {
    NodeSet nodes;
    for (const NodeId id : ids)
        if (const auto index = find(id)) nodes.push_back(*index);
    return sortedUnique(std::move(nodes));
}

std::vector<NodeId> Taxonomy::ids(std::span<const NodeIndex> nodes) const {
    std::vector<NodeId> result;
    for (const NodeIndex index : nodes) result.push_back(id(index));
    return result;
}

NodeSet Taxonomy::withAncestors(std::span<const NodeIndex> nodes) const {
    NodeSet all;
    for (NodeIndex index : nodes)
        for (; index != kRoot; index = parents_[index]) all.push_back(index);
    return sortedUnique(std::move(all));
}

NodeSet Taxonomy::deepest(NodeSet nodes) const {
    nodes = sortedUnique(std::move(nodes));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < nodes.size(); ++i)
        if (i + 1 == nodes.size() || !inBranch(nodes[i + 1], nodes[i])) nodes[kept++] = nodes[i];
    nodes.resize(kept);
    return nodes;
}

void to_json(Json& json, const Node& node) {
    json = {{"id", node.id}, {"parent", node.parent}, {"name", node.name}, {"position", node.position}};
    if (!node.externalId.empty()) json["external_id"] = node.externalId;
    if (!node.description.empty()) json["description"] = node.description;
}

void from_json(const Json& json, Node& node) {
    node = {json.at("id").get<NodeId>(),        json.at("parent").get<NodeId>(),
            json.at("name").get<std::string>(), json.value("external_id", ""),
            json.value("description", ""),      json.at("position").get<std::int64_t>()};
}

void to_json(Json& json, const Taxonomy& taxonomy) {
    json = taxonomy.nodes();
}

void from_json(const Json& json, Taxonomy& taxonomy) {
    taxonomy = Taxonomy(json.get<std::vector<Node>>());
}

}  // namespace taxo
