#include "core/jobs/settings.h"

#include <nlohmann/json.hpp>

namespace taxo {

void to_json(Json& json, const TrainSettings& settings) {
    json = {{"preset", settings.preset},   {"fusion", settings.fusion},     {"structure", settings.structure},
            {"seed", settings.seed},       {"priors", settings.priors},     {"device", settings.device},
            {"encoder", settings.encoder}, {"fine_tune", settings.fineTune}};
    if (settings.layers) json["layers"] = *settings.layers;
    if (settings.epochs) json["epochs"] = *settings.epochs;
}

void from_json(const Json& json, TrainSettings& settings) {
    settings = {};
    const auto take = [&](const char* key, auto& field) { field = json.value(key, field); };
    take("preset", settings.preset);
    take("fusion", settings.fusion);
    take("structure", settings.structure);
    take("seed", settings.seed);
    take("priors", settings.priors);
    take("device", settings.device);
    take("encoder", settings.encoder);
    take("fine_tune", settings.fineTune);
    if (json.contains("layers")) settings.layers = json["layers"].get<int>();
    if (json.contains("epochs")) settings.epochs = json["epochs"].get<int>();
}

}  // namespace taxo
