#include "core/review/health.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/evaluation/errors.h"
#include "core/evaluation/node_figures.h"

namespace taxo {
namespace {

constexpr int kLeastMixUps = 3;
constexpr double kLeastShareMixedUp = 0.25;

std::vector<Ailment> alikePairs(const HeldOut& cases) {
    const Taxonomy& taxonomy = cases.taxonomy();
    std::vector<int> texts(taxonomy.size());
    std::map<std::pair<NodeIndex, NodeIndex>, int> mixUps;
    for (const Case judged : cases) {
        for (const NodeIndex label : judged.labelled) ++texts[label];
        for (const Pairing pairing : pairLabels(taxonomy, judged.labelled, judged.predicted)) {
            const auto [first, second] = std::minmax(pairing.labelled, pairing.predicted);
            if (!taxonomy.inBranch(second, first)) ++mixUps[{first, second}];
        }
    }
    std::multimap<int, Ailment, std::greater<>> byMixUps;
    for (const auto& [pair, count] : mixUps) {
        const int both = texts[pair.first] + texts[pair.second];
        if (count < kLeastMixUps || count < kLeastShareMixedUp * both) continue;
        byMixUps.emplace(count, Ailment{Ailment::Kind::Alike, pair.first, pair.second,
                                        phrase("Mixed up with {} on {} of their {} held-out texts",
                                               taxonomy.path(pair.second), count, both)});
    }
    std::vector<Ailment> result;
    for (auto& [count, ailment] : byMixUps) result.push_back(std::move(ailment));
    return result;
}

}  // namespace

std::string_view kindName(Ailment::Kind kind) {
    return std::array{"alike", "empty", "tiny"}.at(number(kind));
}

std::vector<Ailment> checkHealth(const Taxonomy& taxonomy, const NodeCounts& counts, const HeldOut* cases) {
    std::vector<Ailment> result = cases ? alikePairs(*cases) : std::vector<Ailment>();
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const auto texts = counts.inBranch[node];
        if (texts == 0) {
            result.push_back(
                {Ailment::Kind::Empty,
                 node,
                 {},
                 taxonomy.isLeaf(node) ? phrase("No texts") : phrase("No texts in its whole branch")});
            node = taxonomy.branchEnd(node) - 1;
        } else if (texts < kFewTexts && taxonomy.isLeaf(node)) {
            result.push_back({Ailment::Kind::Tiny,
                              node,
                              {},
                              texts == 1 ? phrase("Only 1 text") : phrase("Only {} texts", texts)});
        }
    }
    std::ranges::stable_sort(result, {}, &Ailment::kind);
    return result;
}

}  // namespace taxo
