#include "core/shortlist/explaining.h"

#include <algorithm>
#include <numeric>

namespace taxo::shortlist {

std::vector<NodeExplanation> explainNodes(const sparse::Reader& reader, const Scores& scores,
                                          std::span<const float> logits, float marginWeight,
                                          std::span<const float> priors, int top, const NodeSet& also) {
    std::vector<float> probabilities(logits.size());
    for (const Score& score : scores) probabilities[score.node] = score.probability;
    std::vector<NodeIndex> nodes(logits.size());
    std::iota(nodes.begin(), nodes.end(), 0);
    const auto end = nodes.begin() + std::clamp<std::ptrdiff_t>(top, 0, std::ssize(nodes));
    std::ranges::partial_sort(nodes, end, std::greater(), [&](NodeIndex node) {
        return std::tuple(probabilities[node], probabilities[node] > 0 ? 0 : logits[node], -node);
    });
    nodes.erase(std::remove_if(end, nodes.end(),
                               [&](NodeIndex node) { return !std::ranges::binary_search(also, node); }),
                nodes.end());

    std::vector<NodeExplanation> explained;
    for (const NodeIndex node : nodes) {
        explained.push_back(
            {node, logits[node], probabilities[node], priors[node], {}, reader.tokenMargins(node)});
        for (float& part : explained.back().evidence) part *= marginWeight;
    }
    return explained;
}

}  // namespace taxo::shortlist
