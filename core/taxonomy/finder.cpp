#include "core/taxonomy/finder.h"

#include <algorithm>

#include "core/base/text.h"

namespace taxo {
namespace {

constexpr std::size_t kMaxWords = 12;

struct Hit {
    NodeIndex node;
    int points;
};

}  // namespace

NodeFinder::NodeFinder(std::shared_ptr<const Taxonomy> taxonomy) : taxonomy_(std::move(taxonomy)) {
    for (const Node& node : taxonomy_->nodes()) {
        starts_.push_back(names_.size());
        names_ += ' ';
        const auto tokens = tokenize(node.name);
        for (const Token& token : tokens) names_ += token.text + ' ';
        if (tokens.empty()) names_ += folded(node.name) + ' ';
    }
    starts_.push_back(names_.size());
}

std::vector<NodeIndex> NodeFinder::find(std::string_view typed, std::size_t count) const {
    std::vector<Token> words = tokenize(typed, kMaxWords);
    if (words.empty() && !folded(typed).empty()) words.push_back({folded(typed)});
    std::vector<std::uint16_t> wordsInPath(taxonomy_->size());
    std::vector<std::int16_t> points(taxonomy_->size());
    for (std::size_t word = 0; word < words.size(); ++word) {
        const std::string& part = words[word].text;
        NodeIndex node = 0;
        for (std::size_t at = names_.find(part); at != std::string::npos;
             at = names_.find(part, starts_[node + 1])) {
            while (starts_[node + 1] <= at) ++node;
            wordsInPath[node] |= 1U << word;
            const bool startsWord = names_[at - 1] == ' ';
            points[node] += !startsWord ? 1 : names_[at + part.size()] == ' ' ? 4 : 3;
        }
    }
    std::vector<Hit> hits;
    for (NodeIndex node = 0; node < taxonomy_->size(); ++node) {
        if (const NodeIndex parent = taxonomy_->parent(node); parent != kRoot)
            wordsInPath[node] |= wordsInPath[parent];
        if (wordsInPath[node] + 1U != 1U << words.size()) continue;
        // Of two names that match alike, the shorter is nearer to what was typed.
        const int length =
            points[node] > 0 ? static_cast<int>(std::min<std::size_t>(starts_[node + 1] - starts_[node], 255))
                             : 0;
        hits.push_back({node, points[node] * 256 - length});
    }
    const auto end = hits.begin() + static_cast<std::ptrdiff_t>(std::min(count, hits.size()));
    std::partial_sort(hits.begin(), end, hits.end(),
                      [](Hit a, Hit b) { return std::pair(b.points, a.node) < std::pair(a.points, b.node); });
    std::vector<NodeIndex> nodes;
    for (auto hit = hits.begin(); hit != end; ++hit) nodes.push_back(hit->node);
    return nodes;
}

}  // namespace taxo
