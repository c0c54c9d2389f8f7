#include "core/store/nodes.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

constexpr std::string_view kStampSetting = "taxonomy_stamp";

Node nodeOfRow(const Query& row) {
    return {row.as<NodeId>(0), row.as<NodeId>(1), row.text(2), row.text(3), row.text(4), row.integer(5)};
}

}  // namespace

std::vector<Node> readLiveNodes(const Project& project) {
    std::vector<Node> nodes;
    for (Query row(project.database(), "SELECT * FROM nodes WHERE NOT removed"); row.next();)
        nodes.push_back(nodeOfRow(row));
    return nodes;
}

std::optional<StoredNode> readNode(const Project& project, NodeId id) {
    Query row(project.database(), "SELECT * FROM nodes WHERE id = ?", id);
    if (!row.next()) return std::nullopt;
    return StoredNode{nodeOfRow(row), row.as<bool>(6),
                      row.isNull(7) ? std::nullopt : std::optional(row.as<NodeId>(7))};
}

Successors readSuccessors(const Project& project) {
    Successors successors;
    for (Query row(project.database(), "SELECT id, successor FROM nodes WHERE successor NOT NULL");
         row.next();)
        successors.emplace(row.as<NodeId>(0), row.as<NodeId>(1));
    return successors;
}

std::string lastKnownPath(const Project& project, NodeId id) {
    std::vector<std::string> names;
    for (auto stored = readNode(project, id); stored && names.size() < limits::kTreeDepth;
         stored = readNode(project, stored->node.parent))
        names.insert(names.begin(), stored->node.name);
    return formatPath(names);
}

Heir heirOf(const Project& project, const Taxonomy& today, NodeId id) {
    Heir heir{id};
    for (int hops = 0; heir.node != kRootId && !today.find(heir.node); ++hops) {
        const auto gone = hops < limits::kNodes ? readNode(project, heir.node) : std::nullopt;
        if (!gone) fail("A label names a node that this project doesn't have.");
        heir = {gone->successor.value_or(gone->node.parent), heir.deleted || !gone->successor};
    }
    return heir;
}

std::string taxonomyStamp(const Project& project) {
    return project.setting(kStampSetting).value_or("");
}

void writeNode(Project& project, const StoredNode& stored) {
    const Node& node = stored.node;
    project.database().run("INSERT OR REPLACE INTO nodes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", node.id,
                           node.parent, node.name, node.externalId, node.description, node.position,
                           stored.removed, stored.successor);
    // Random, since a counter would repeat after a rollback.
    project.setSetting(kStampSetting, std::to_string(number(freshNodeId())));
}

void to_json(Json& json, const StoredNode& stored) {
    json = stored.node;
    if (stored.removed) json["removed"] = true;
    if (stored.successor) json["successor"] = *stored.successor;
}

void from_json(const Json& json, StoredNode& stored) {
    stored = {json.get<Node>(), json.value("removed", false)};
    if (json.contains("successor")) stored.successor = json["successor"].get<NodeId>();
}

}  // namespace taxo
