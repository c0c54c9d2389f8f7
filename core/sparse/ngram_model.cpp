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
    const std::vector<std::string_view> all = vocabulary->words();
    if (!wordVectors) wordVectors = std::make_shared<const TextVectors>(*vocabulary, all);
    std::vector<float> weights(vocabulary->size());
    for (Feature feature = 0; feature < weights.size(); ++feature)
        weights[feature] = linear.weights.at(feature, node);
    std::vector<WeightedWord> words;
    for (std::size_t word = 0; word < all.size(); ++word) {
        float margin = 0;
        for (const Entry& entry : (*wordVectors)[word]) margin += entry.value * weights[entry.index];
        if (margin > 0) words.push_back({std::string(all[word]), margin});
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
