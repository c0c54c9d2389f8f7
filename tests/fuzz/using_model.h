#pragma once

#include "core/engine/presets.h"

namespace taxo::fuzz {

/// A model that loads must also predict and explain.
inline void useModel(const TensorFile& file) {
    const ModelHeader header = readHeader(file);
    const Labelling labelling = labellingOf(file, header);
    const auto classifier = engine::loadClassifier(file, header);
    const std::vector<std::string> texts{"tuna for cats", "fresh chicken breast", ""};
    for (const Scores& scores : classifier->score(texts)) labelling.labeller.label(scores);
    classifier->explain(texts[0], 3, {});
    classifier->edges();
    if (!header.taxonomy->empty()) classifier->strongestWords(0, 3);
}

}  // namespace taxo::fuzz
