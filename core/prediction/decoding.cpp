#include "core/prediction/decoding.h"

#include <nlohmann/json.hpp>

namespace taxo {

NodeSet decode(const Taxonomy& taxonomy, const Scores& scores, const DecisionRule& rule) {
    NodeSet given;
    for (const Score& score : scores)
        if (score.probability >= rule.thresholdOf(score.node)) given.push_back(score.node);
    for (NodeIndex parent = kRoot;;) {
        const Score* best = nullptr;
        for (const Score& score : scores)
            if (taxonomy.parent(score.node) == parent && (!best || score.probability > best->probability))
                best = &score;
        if (!best || best->probability < rule.bestPathFloor) break;
        given.push_back(parent = best->node);
    }
    std::erase_if(given, [&](NodeIndex node) { return probabilityOf(scores, node) < rule.backOffBelow; });
    return taxonomy.deepest(std::move(given));
}

void to_json(Json& json, const DecisionRule& rule) {
    json = {{"threshold", rule.threshold},
            {"best_path_floor", rule.bestPathFloor},
            {"back_off_below", rule.backOffBelow}};
    if (!rule.thresholdPercent.empty()) json["threshold_percent"] = rule.thresholdPercent;
}

void from_json(const Json& json, DecisionRule& rule) {
    json.at("threshold").get_to(rule.threshold);
    json.at("best_path_floor").get_to(rule.bestPathFloor);
    json.at("back_off_below").get_to(rule.backOffBelow);
    rule.thresholdPercent = json.value("threshold_percent", std::vector<std::uint8_t>());
}

}  // namespace taxo
