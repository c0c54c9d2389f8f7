#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/json.h"

namespace taxo {

/// What the user chose for a run. The preset fills in whatever is empty.
struct TrainSettings {
    std::string preset = "fast";  ///< fast, accurate, paper or local.
    std::string fusion;           ///< tp or la.
    std::string structure;        ///< gcn, treelstm or none.
    std::optional<int> layers;
    std::optional<int> epochs;
    std::uint64_t seed = 1;
    bool priors = true;   ///< Off: every edge weight starts at 1.
    std::string device;   ///< cpu or cuda.
    std::string encoder;  ///< For `accurate`: a hub name or a folder.
    bool fineTune = false;
};

void to_json(Json& json, const TrainSettings& settings);
void from_json(const Json& json, TrainSettings& settings);

}  // namespace taxo
