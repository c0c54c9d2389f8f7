#include "core/evaluation/losses.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/evaluation/error_level.h"

namespace taxo {
namespace {

/// Sums the errors under the pairing that `group` gives each, if any.
std::vector<Loss> rankLosses(const HeldOut& cases, Weighting weighting, std::size_t count,
                             const std::function<std::optional<Pairing>(Pairing)>& group) {
    std::map<Pairing, Amount> amounts;
    for (const Case& text : cases) {
        if (text.isRight()) continue;
        std::set<Pairing> groups;
        for (const Pairing pairing : pairLabels(cases.taxonomy(), text.labelled, text.predicted))
            if (const auto grouped = pairing.isRight() ? std::nullopt : group(pairing))
                groups.insert(*grouped);
        for (const Pairing pairing : groups) amounts[pairing].add(text);
    }
    std::vector<Loss> losses;
    losses.reserve(amounts.size());
    for (const auto& [pairing, amount] : amounts)
        losses.push_back({pairing,
                          {{cases.taxonomy().id(pairing.labelled)}, {cases.taxonomy().id(pairing.predicted)}},
                          amount});
    std::ranges::stable_sort(losses, std::greater{}, [&](const Loss& loss) {
        return std::pair(loss.amount.of(weighting), loss.amount.traffic);
    });
    losses.resize(std::min(count, losses.size()));
    return losses;
}

}  // namespace

ErrorCounts countErrors(const HeldOut& cases) {
    const Taxonomy& taxonomy = cases.taxonomy();
    ErrorCounts counts{.byLevel = std::vector<Amount>(taxonomy.levels())};
    for (const Case& text : cases) {
        if (text.isRight()) continue;
        std::set<Amount*> amounts{&counts.all};
        for (const Pairing pairing : pairLabels(taxonomy, text.labelled, text.predicted))
            if (!pairing.isRight())
                amounts.insert(
                    {&counts.byKind[number(errorKind(taxonomy, pairing))],
                     &counts.byLevel[errorLevel(taxonomy, pairing, text.labelled, text.predicted) - 1]});
        for (Amount* amount : amounts) amount->add(text);
    }
    return counts;
}

std::vector<Loss> largestLosses(const HeldOut& cases, Weighting weighting, std::size_t count) {
    return rankLosses(cases, weighting, count, [](Pairing pairing) { return pairing; });
}

std::vector<Loss> confusionsOf(const HeldOut& cases, NodeIndex node, Weighting weighting, std::size_t count) {
    const Taxonomy& taxonomy = cases.taxonomy();
    const auto levelOf = [&](NodeIndex other) { return other == kRoot ? -1 : taxonomy.depth(other); };
    const auto lifted = [&](NodeIndex other) {
        while (levelOf(other) > levelOf(node)) other = taxonomy.parent(other);
        return other;
    };
    std::vector<Loss> losses =
        rankLosses(cases, weighting, count, [&](Pairing pairing) -> std::optional<Pairing> {
            if (taxonomy.inBranch(pairing.labelled, node) == taxonomy.inBranch(pairing.predicted, node))
                return {};
            return Pairing{lifted(pairing.labelled), lifted(pairing.predicted)};
        });
    for (Loss& loss : losses) {
        loss.confusion.labelled.branch = levelOf(loss.pairing.labelled) == levelOf(node);
        loss.confusion.predicted.branch = levelOf(loss.pairing.predicted) == levelOf(node);
    }
    return losses;
}

std::string describe(const Taxonomy& taxonomy, Pairing wrong) {
    const auto [labelled, predicted] = wrong;
    if (predicted == kRoot) return phrase("{} is missed", taxonomy.name(labelled));
    if (labelled == kRoot) return phrase("{} is wrongly added", taxonomy.name(predicted));
    const bool namesakes = taxonomy.name(labelled) == taxonomy.name(predicted);
    const auto name = [&](NodeIndex node) { return namesakes ? taxonomy.path(node) : taxonomy.name(node); };
    const ErrorKind kind = errorKind(taxonomy, wrong);
    if (kind == ErrorKind::TooShallow) return phrase("{} stops at {}", name(labelled), name(predicted));
    if (kind == ErrorKind::TooDeep) return phrase("{} is narrowed to {}", name(labelled), name(predicted));
    return phrase("{} is taken for {}", name(labelled), name(predicted));
}

std::string describe(const HeldOut& cases, const Amount& amount) {
    std::string text = amount.texts == 1 ? phrase("1 text") : phrase("{} texts", amount.texts);
    if (!cases.hasTraffic()) return text;
    const double percent = 100 * amount.traffic / cases.traffic();
    return phrase("{}, {:.{}f}% of traffic", text, percent, percent < 0.095 ? 2 : percent < 2 ? 1 : 0);
}

}  // namespace taxo
