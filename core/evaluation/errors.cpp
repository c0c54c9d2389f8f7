#include "core/evaluation/errors.h"

#include <algorithm>

namespace taxo {
namespace {

/// How many levels two paths have in common.
int sharedLevels(const Taxonomy& taxonomy, NodeIndex first, NodeIndex second) {
    while (first != kRoot && !taxonomy.inBranch(second, first)) first = taxonomy.parent(first);
    return first == kRoot ? 0 : taxonomy.depth(first) + 1;
}

struct End {
    NodeIndex node;
    bool predicted;

    auto operator<=>(const End&) const = default;
};

Pairing joined(End first, End second) {
    return first.predicted ? Pairing{second.node, first.node} : Pairing{first.node, second.node};
}

/// In pre-order, a node is followed at once by those of the other side that lie in its branch.
std::vector<End> pairAlongPaths(const Taxonomy& taxonomy, const std::vector<End>& ends,
                                std::vector<Pairing>& pairings) {
    std::vector<End> left;
    for (std::size_t i = 0, next = 0; i < ends.size(); i = next) {
        for (next = i + 1; next < ends.size() && taxonomy.inBranch(ends[next].node, ends[i].node); ++next)
            pairings.push_back(joined(ends[i], ends[next]));
        if (next == i + 1) left.push_back(ends[i]);
    }
    return left;
}

std::vector<End> pairSharing(const Taxonomy& taxonomy, int levels, const std::vector<End>& ends,
                             std::vector<Pairing>& pairings) {
    std::vector<End> left;
    for (const End end : ends) {
        if (!left.empty() && left.back().predicted != end.predicted &&
            sharedLevels(taxonomy, left.back().node, end.node) >= levels) {
            pairings.push_back(joined(left.back(), end));
            left.pop_back();
        } else {
            left.push_back(end);
        }
    }
    return left;
}

}  // namespace

std::string errorKindName(ErrorKind kind) {
    static const std::array kNames{phrase("Wrong branch"), phrase("Sibling"),       phrase("Too shallow"),
                                   phrase("Too deep"),     phrase("Missed intent"), phrase("Extra intent")};
    return kNames.at(number(kind));
}

const char* errorKindKey(ErrorKind kind) {
    constexpr std::array kKeys{"wrong_branch", "sibling",       "too_shallow",
                               "too_deep",     "missed_intent", "extra_intent"};
    return kKeys.at(number(kind));
}

std::vector<Pairing> pairLabels(const Taxonomy& taxonomy, std::span<const NodeIndex> labelled,
                                std::span<const NodeIndex> predicted) {
    if (labelled.size() <= 1 && predicted.size() <= 1)
        return {{labelled.empty() ? kRoot : labelled[0], predicted.empty() ? kRoot : predicted[0]}};
    std::vector<End> ends;
    ends.reserve(labelled.size() + predicted.size());
    for (const NodeIndex node : labelled) ends.push_back({node, false});
    for (const NodeIndex node : predicted) ends.push_back({node, true});
    std::ranges::sort(ends);
    std::vector<Pairing> pairings;
    ends = pairAlongPaths(taxonomy, ends, pairings);
    for (int levels = taxonomy.levels() - 1; levels >= 0 && ends.size() > 1; --levels)
        ends = pairSharing(taxonomy, levels, ends, pairings);
    for (const End end : ends) pairings.push_back(joined(end, {kRoot, !end.predicted}));
    return pairings;
}

ErrorKind errorKind(const Taxonomy& taxonomy, Pairing wrong) {
    const auto [labelled, predicted] = wrong;
    if (predicted == kRoot) return ErrorKind::MissedIntent;
    if (labelled == kRoot) return ErrorKind::ExtraIntent;
    if (taxonomy.inBranch(labelled, predicted)) return ErrorKind::TooShallow;
    if (taxonomy.inBranch(predicted, labelled)) return ErrorKind::TooDeep;
    return taxonomy.parent(labelled) == taxonomy.parent(predicted) ? ErrorKind::Sibling
                                                                   : ErrorKind::WrongBranch;
}

int errorLevel(const Taxonomy& taxonomy, Pairing wrong) {
    return sharedLevels(taxonomy, wrong.labelled, wrong.predicted) + 1;
}

std::vector<ErrorKind> errorKinds(const Taxonomy& taxonomy, std::span<const NodeIndex> labelled,
                                  std::span<const NodeIndex> predicted) {
    std::vector<ErrorKind> kinds;
    for (const Pairing pairing : pairLabels(taxonomy, labelled, predicted))
        if (!pairing.isRight()) kinds.push_back(errorKind(taxonomy, pairing));
    std::ranges::sort(kinds);
    kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
    return kinds;
}

}  // namespace taxo
