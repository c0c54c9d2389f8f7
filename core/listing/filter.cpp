#include "core/listing/filter.h"

#include <fmt/format.h>

namespace taxo {
namespace {

using Filter = DocumentFilter;

std::string nameOf(const Taxonomy& taxonomy, NodeId id) {
    if (id == kRootId) return phrase("no label");
    const auto node = taxonomy.find(id);
    return node ? taxonomy.name(*node) : phrase("a removed node");
}

std::string branchText(const Filter& filter, const Taxonomy& taxonomy) {
    const std::string node =
        *filter.branch == kRootId ? phrase("any node") : nameOf(taxonomy, *filter.branch);
    const std::array byRelation{phrase("Under {}", node),
                                phrase("Predicted under {}", node),
                                phrase("Labelled or predicted under {}", node),
                                phrase("Found under {}", node),
                                phrase("Missed under {}", node),
                                phrase("Wrongly put under {}", node),
                                phrase("Errors in {}", node)};
    return byRelation.at(number(filter.relation));
}

std::string confidenceText(Range range) {
    if (range.below > 1) return phrase("Confidence from {:.2f}", range.least);
    if (range.least <= 0) return phrase("Confidence below {:.2f}", range.below);
    return phrase("Confidence {:.2f}–{:.2f}", range.least, range.below);
}

std::string stateText(Filter::State state) {
    static const std::array kNames{
        std::string(),        phrase("Labelled"),       phrase("Not labelled"), phrase("Belongs nowhere"),
        phrase("Evaluated"),  phrase("Model-labelled"), phrase("Flagged"),      phrase("Pinned"),
        phrase("With a note")};
    return kNames.at(number(state));
}

}  // namespace

DocumentFilter DocumentFilter::of(const Scope& scope) {
    return {.split = scope.split, .state = State::Judged, .run = scope.run, .source = scope.source};
}

std::vector<FilterPart> filterParts(const DocumentFilter& filter, const Taxonomy& taxonomy) {
    std::vector<FilterPart> parts;
    const auto add = [&](std::string text, auto... fields) {
        parts.push_back({std::move(text), filter});
        ((parts.back().rest.*fields = {}), ...);
    };
    if (filter.branch) add(branchText(filter, taxonomy), &Filter::branch, &Filter::relation);
    if (filter.confusion)
        add(fmt::format("{} → {}", nameOf(taxonomy, filter.confusion->labelled.node),
                        nameOf(taxonomy, filter.confusion->predicted.node)),
            &Filter::confusion);
    if (filter.outcome != Filter::Outcome::Any)
        add(filter.outcome == Filter::Outcome::Right ? phrase("Right") : phrase("Errors"), &Filter::outcome);
    if (filter.errorKind) add(errorKindName(*filter.errorKind), &Filter::errorKind);
    if (filter.errorLevel) add(phrase("Wrong from level {}", *filter.errorLevel), &Filter::errorLevel);
    if (filter.change)
        add(filter.change->fixed ? phrase("Fixed since run {}", number(filter.change->before))
                                 : phrase("Broken since run {}", number(filter.change->before)),
            &Filter::change);
    if (filter.confidence) add(confidenceText(*filter.confidence), &Filter::confidence);
    if (filter.length) add(phrase("Words: {}", filter.length->ofCounts()), &Filter::length);
    if (filter.level) add(phrase("Reaches level {}", *filter.level), &Filter::level);
    if (filter.frequency) add(phrase("Training texts: {}", filter.frequency->ofCounts()), &Filter::frequency);
    for (std::size_t i = 0; i < filter.metadata.size(); ++i) {
        add(fmt::format("{}: {}", filter.metadata[i].first, filter.metadata[i].second));
        parts.back().rest.metadata.erase(parts.back().rest.metadata.begin() + i);
    }
    if (filter.split) add(phrase("Split: {}", splitName(*filter.split)), &Filter::split);
    if (filter.state != Filter::State::Any) add(stateText(filter.state), &Filter::state);
    if (filter.source == PredictionSource::CrossValidation) add(phrase("Cross-validated"), &Filter::source);
    if (filter.run) add(phrase("Run {}", number(*filter.run)), &Filter::run);
    return parts;
}

}  // namespace taxo
