#include <bitset>

#include "core/base/text.h"
#include "core/formats/label_matcher.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// The hashed pairs of neighbouring bytes in a name, which survive typing errors and reordered words.
using Pairs = std::bitset<256>;

Pairs pairsOf(std::string_view name) {
    Pairs pairs;
    unsigned previous = ' ';
    for (const unsigned char byte : name)
        pairs.set((std::exchange(previous, byte) * 131 + byte) % pairs.size());
    return pairs.set((previous * 131 + ' ') % pairs.size());
}

double likeness(const Pairs& a, const Pairs& b) {
    return 2.0 * static_cast<double>((a & b).count()) / static_cast<double>(a.count() + b.count());
}

}  // namespace

std::optional<NodeIndex> LabelMatcher::nearest(std::string_view label) const {
    const std::string plain = folded(label.substr(0, 1000));
    const std::array<std::string_view, 1> sample{plain};
    const auto names = LabelSyntax{guessPathSeparator(sample)}.names(plain);
    if (names.empty()) return std::nullopt;
    std::vector<Pairs> written;
    for (const std::string& name : names | std::views::reverse | std::views::take(3))
        written.push_back(pairsOf(name));

    std::optional<NodeIndex> best;
    double bestScore = 0;
    for (NodeIndex node = 0; node < taxonomy_.size(); ++node) {
        double score = 0;
        double weight = 1;
        // Ancestors count for less and less, and all of them together for less than the name.
        for (NodeIndex at = node, up = 0;
             at != kRoot && up < std::ssize(written) && score + 2 * weight > bestScore;
             at = taxonomy_.parent(at)) {
            score += weight * likeness(written[up++], pairsOf(foldedNames_[at]));
            weight /= 2;
        }
        if (score > bestScore) std::tie(best, bestScore) = std::pair(node, score);
    }
    return best;
}

std::string LabelMatcher::explain(const UnmatchedLabel& unmatched) const {
    constexpr std::size_t kShown = 8;
    if (const NodeSet& nodes = unmatched.candidates; !nodes.empty())
        return phrase(
            "\"{}\" is ambiguous: it could be \"{}\"{}.", unmatched.label,
            fmt::join(taxonomy_.paths(std::span(nodes).first(std::min(kShown, nodes.size()))), "\" or \""),
            nodes.size() > kShown ? phrase(", or {} more", nodes.size() - kShown) : "");
    const auto near = unmatched.nearest;
    return phrase("\"{}\" is not in the taxonomy.{}", unmatched.label,
                  near ? phrase(" The nearest node is \"{}\".", taxonomy_.path(*near)) : "");
}

}  // namespace taxo
