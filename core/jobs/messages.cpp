#include "core/jobs/messages.h"

#include <nlohmann/json.hpp>

namespace taxo {

Json explanationToJson(const Explanation& explanation, const Taxonomy& taxonomy) {
    Json json = {{"tokens", Json::array()},
                 {"token_bytes", Json::array()},
                 {"labels", taxonomy.paths(explanation.labels)},
                 {"label_nodes", taxonomy.ids(explanation.labels)},
                 {"pinned", explanation.pinned},
                 {"nodes", Json::array()}};
    for (const Token& token : explanation.tokens) {
        json["tokens"].push_back(token.text);
        json["token_bytes"].push_back({token.begin, token.end});
    }
    for (const NodeExplanation& node : explanation.nodes)
        json["nodes"].push_back({{"node", taxonomy.id(node.node)},
                                 {"path", taxonomy.path(node.node)},
                                 {"logit", node.logit},
                                 {"probability", node.probability},
                                 {"prior", node.prior},
                                 {"attention", node.attention},
                                 {"evidence", node.evidence},
                                 {"from_parent", node.fromParent},
                                 {"from_children", node.fromChildren}});
    return json;
}

Explanation explanationFromJson(const Json& json, const Taxonomy& taxonomy) {
    Explanation explanation;
    explanation.labels = taxonomy.indices(json.at("label_nodes").get<std::vector<NodeId>>());
    explanation.pinned = json.at("pinned");
    for (const Json& bytes : json.at("token_bytes"))
        explanation.tokens.push_back(
            {json.at("tokens").at(explanation.tokens.size()), bytes.at(0), bytes.at(1)});
    for (const Json& node : json.at("nodes"))
        if (const auto index = taxonomy.find(node.at("node").get<NodeId>()))
            explanation.nodes.push_back({*index, node.at("logit"), node.at("probability"), node.at("prior"),
                                         node.at("attention"), node.at("evidence"), node.at("from_parent"),
                                         node.at("from_children")});
    return explanation;
}

Json edgesToJson(const TreeEdges& edges, const Taxonomy& taxonomy) {
    Json list = Json::array();
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const auto& edge = edges[node];
        if (!edge) continue;
        list.push_back({{"node", taxonomy.id(node)}, {"prior", edge->prior}});
        if (edge->down) list.back()["down"] = *edge->down;
        if (edge->up) list.back()["up"] = *edge->up;
    }
    return {{"edges", std::move(list)}};
}

TreeEdges edgesFromJson(const Json& json, const Taxonomy& taxonomy) {
    TreeEdges edges(taxonomy.size());
    for (const Json& entry : json.at("edges")) {
        const auto node = taxonomy.find(entry.at("node").get<NodeId>());
        if (!node) continue;
        EdgeWeights& edge = edges[*node].emplace(EdgeWeights{entry.at("prior")});
        if (entry.contains("down")) edge.down = entry["down"].get<float>();
        if (entry.contains("up")) edge.up = entry["up"].get<float>();
    }
    return edges;
}

}  // namespace taxo
