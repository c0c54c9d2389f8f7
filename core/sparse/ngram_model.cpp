#include "core/sparse/ngram_model.h"

#include <algorithm>

#include "core/sparse/arrays.h"

namespace taxo::sparse {

NgramModel NgramModel::load(const TensorFile& file, NodeIndex nodes) {
    const auto vocabulary = std::make_shared<const Vocabulary>(file);
    NameVectors names{WeightIndex(file, "names.weights", vocabulary->size(), nodes),
                      loadArray<float>(file, "names.lengths", nodes)};
    return {vocabulary,
            std::make_shared<const NameVectors>(std::move(names)),
            {WeightIndex(file, "linear.weights", vocabulary->size(), nodes),
             loadArray<float>(file, "linear.bias", nodes)}};
}

void NgramModel::save(TensorFile& file) const {
    vocabulary->save(file);
    names->weights.save(file, "names.weights");
    saveArray(file, "names.lengths", names->lengths);
    linear.weights.save(file, "linear.weights");
    saveArray(file, "linear.bias", linear.bias);
}

std::vector<WeightedWord> NgramModel::strongestWords(NodeIndex node, int count) const {
    Analyser analyser(*vocabulary);
    std::vector<WeightedWord> words;
    for (const std::string_view word : vocabulary->words()) {
        const Token token{std::string(word)};
        const Bag::Word alone = analyser.analyse({&token, 1}).words.front();
        float margin = 0;
        for (const Entry& entry : analyser.features(alone.number))
            margin += alone.scale * entry.value * linear.weights.at(entry.index, node);
        if (margin > 0) words.push_back({token.text, margin});
    }
    std::ranges::stable_sort(words, std::greater(), &WeightedWord::weight);
    words.resize(std::min<std::size_t>(words.size(), std::max(count, 0)));
    return words;
}

NameVectors nameVectors(const TextVectors& vectors, std::size_t first, NodeIndex nodes) {
    NameVectors names;
    std::vector<FeatureWeight> weights;
    for (NodeIndex node = 0; node < nodes; ++node) {
        for (const Entry& entry : vectors[first + node])
            weights.push_back({entry.index, Weight::nearest(node, entry.value)});
        names.lengths.push_back(vectors.length(first + node));
    }
    names.weights = WeightIndex(vectors.featureCount(), {&weights, 1});
    return names;
}

}  // namespace taxo::sparse
