#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"

namespace taxo {

/// The sizes and training of the `paper` preset. The defaults are the paper's, but for the learning rate.
struct PaperSettings {
    int maxWords = 60'000;
    int maxTokens = 256;
    int wordWidth = 300;
    int hidden = 64;    ///< Of the GRU, each way.
    int filters = 100;  ///< For each kernel size.
    std::vector<std::int64_t> kernelSizes{2, 3, 4};
    int topK = 1;
    int nodeWidth = 300;      ///< With LA, always the filters of all kernel sizes together.
    std::string wordVectors;  ///< A GloVe or word2vec text file, whose width then counts.
    int batchSize = 64;
    double learningRate = 1e-3;
    double penalty = 1e-6;
    int patience = 5;  ///< Epochs without a better validation F1 before training stops.

    bool operator==(const PaperSettings&) const = default;
};

/// What the user chose for a run. The preset fills in whatever is empty.
struct TrainSettings {
    std::string preset = "fast";  ///< fast, accurate, paper or local.
    std::string fusion;           ///< tp or la.
    std::string structure;        ///< gcn, treelstm or none.
    std::optional<int> layers;
    std::optional<int> epochs;
    std::uint64_t seed = 1;
    bool priors = true;   ///< Off: every edge weight starts at 1.
    bool names = true;    ///< Off: `fast` and `accurate` ignore the names and descriptions of nodes.
    std::string device;   ///< cpu or cuda.
    std::string encoder;  ///< For `accurate`: a hub name or a folder.
    bool fineTune = false;
    std::string precision;  ///< float32, or else bfloat16 products wherever the processor has them.
    PaperSettings paper;
};

/// A run's default name, such as "paper, LA, TreeLSTM".
std::string describe(const TrainSettings& settings);

void to_json(Json& json, const TrainSettings& settings);
void from_json(const Json& json, TrainSettings& settings);

}  // namespace taxo
