#include "core/listing/filter.h"

#include <fmt/format.h>

namespace taxo {
namespace {

using Filter = DocumentFilter;

std::string nameOf(const Taxonomy& taxonomy, NodeId id) {
    if (id == kRootId) return "no label";
    const auto node = taxonomy.find(id);
    return node ? taxonomy.name(*node) : "a removed node";
}

std::string branchText(const Filter& filter, const Taxonomy& taxonomy) {
    constexpr std::array kLeads{"Under",       "Predicted under", "Labelled or predicted under",
                                "Found under", "Missed under",    "Wrongly put under",
                                "Errors in"};
    return fmt::format("{} {}", kLeads.at(number(filter.relation)),
                       *filter.branch == kRootId ? "any node" : nameOf(taxonomy, *filter.branch));
}

std::string confidenceText(Range range) {
    if (range.below > 1) return fmt::format("Confidence from {:.2f}", range.least);
    if (range.least <= 0) return fmt::format("Confidence below {:.2f}", range.below);
    return fmt::format("Confidence {:.2f}–{:.2f}", range.least, range.below);
}

const char* stateText(Filter::State state) {
    constexpr std::array kNames{"",           "Labelled",       "Not labelled", "Belongs nowhere",
                                "Evaluated",  "Model-labelled", "Flagged",      "Pinned",
                                "With a note"};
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
        add(filter.outcome == Filter::Outcome::Right ? "Right" : "Errors", &Filter::outcome);
    if (filter.errorKind) add(errorKindName(*filter.errorKind), &Filter::errorKind);
    if (filter.errorLevel) add(fmt::format("Wrong from level {}", *filter.errorLevel), &Filter::errorLevel);
    if (filter.change)
        add(fmt::format("{} since run {}", filter.change->fixed ? "Fixed" : "Broken",
                        number(filter.change->before)),
            &Filter::change);
    if (filter.confidence) add(confidenceText(*filter.confidence), &Filter::confidence);
    if (filter.length) add("Words: " + filter.length->ofCounts(), &Filter::length);
    if (filter.level) add(fmt::format("Reaches level {}", *filter.level), &Filter::level);
    if (filter.frequency) add("Training texts: " + filter.frequency->ofCounts(), &Filter::frequency);
    for (std::size_t i = 0; i < filter.metadata.size(); ++i) {
        add(fmt::format("{}: {}", filter.metadata[i].first, filter.metadata[i].second));
        parts.back().rest.metadata.erase(parts.back().rest.metadata.begin() + i);
    }
    if (filter.split) add(fmt::format("Split: {}", splitName(*filter.split)), &Filter::split);
    if (filter.state != Filter::State::Any) add(stateText(filter.state), &Filter::state);
    if (filter.source == PredictionSource::CrossValidation) add("Cross-validated", &Filter::source);
    if (filter.run) add(fmt::format("Run {}", number(*filter.run)), &Filter::run);
    return parts;
}

}  // namespace taxo
