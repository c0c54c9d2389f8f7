#include "core/shortlist/attention.h"

#include <algorithm>
#include <cmath>

#include "core/shortlist/inputs.h"

namespace taxo::shortlist {
namespace {

constexpr float kAttentionSharpness = 6;

float affinity(float margin, float nameCosine) {
    const float product = kAttentionSharpness * (margin + nameCosine);
    return product == 0 ? 1 : std::exp(std::clamp(product, -40.0F, 40.0F));
}

}  // namespace

void attend(const sparse::Reader& reader, NodeIndex node, std::span<float> inputs) {
    const sparse::Bag& bag = reader.bag();
    if (bag.words.empty()) return;
    float total = 0;
    float margin = 0;
    float name = 0;
    float place = 0;
    float rarity = 0;
    float against = 0;
    for (const sparse::Bag::Word& word : bag.words) {
        const float wordMargin = reader.margin(word, node);
        const float wordName = reader.nameCosine(word, node);
        const float weight = affinity(wordMargin, wordName);
        total += weight;
        margin += weight * wordMargin;
        name += weight * wordName;
        place += weight * (word.firstToken + 0.5F);
        rarity += weight * reader.rarity(word);
        against += std::min(wordMargin, 0.0F);
    }
    inputs[kAttendedMargin] = margin / total;
    inputs[kAttendedName] = 2 * name / total;
    inputs[kAttendedPlace] = 4 * place / total / bag.wordOfToken.size() - 2;
    inputs[kAttendedRarity] = 3 * rarity / total - 2;
    inputs[kCounterEvidence] = 2 * against;
}

std::vector<float> attentionOverTokens(const sparse::Reader& reader, NodeIndex node) {
    std::vector<float> weights;
    float total = 0;
    for (const std::uint16_t place : reader.bag().wordOfToken) {
        const sparse::Bag::Word& word = reader.bag().words[place];
        total += weights.emplace_back(affinity(reader.margin(word, node), reader.nameCosine(word, node)) /
                                      word.count);
    }
    for (float& weight : weights) weight /= total;
    return weights;
}

}  // namespace taxo::shortlist
