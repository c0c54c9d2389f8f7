#include "core/prediction/decoding.h"

#include <nlohmann/json.hpp>

namespace taxo {

NodeSet decode(const Taxonomy& taxonomy, const Scores& scores, const DecisionRule& rule) {
    // A threshold of 1 leaves only the best path, on which a node with a lower threshold has the advantage.
    NodeSet given;
    for (const Score& score : scores)
        if (rule.threshold < 1 && score.probability >= rule.thresholdOf(score.node))
            given.push_back(score.node);
    const auto beats = [&](const Score& a, const Score& b) {
        if (rule.thresholdPercent.empty()) return a.probability > b.probability;
        return a.probability * rule.thresholdOf(b.node) > b.probability * rule.thresholdOf(a.node);
    };
    for (NodeIndex parent = kRoot;;) {
        const Score* best = nullptr;
        for (const Score& score : scores)
            if (taxonomy.parent(score.node) == parent && score.probability >= rule.bestPathFloor &&
                (!best || beats(score, *best)))
                best = &score;
        if (!best) break;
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
    if (rule.precisionTarget) json["precision_target"] = *rule.precisionTarget;
}

void from_json(const Json& json, DecisionRule& rule) {
    json.at("threshold").get_to(rule.threshold);
    json.at("best_path_floor").get_to(rule.bestPathFloor);
    json.at("back_off_below").get_to(rule.backOffBelow);
    rule.thresholdPercent = json.value("threshold_percent", std::vector<std::uint8_t>());
    if (json.contains("precision_target")) rule.precisionTarget = json["precision_target"].get<double>();
}

}  // namespace taxo
