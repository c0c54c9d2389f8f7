#include "core/evaluation/slices.h"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "core/store/documents.h"

namespace taxo {
namespace {

constexpr std::size_t kValuesPerColumn = 30;
constexpr std::size_t kLengthBands = 5;
constexpr std::size_t kTextsPerReport = 4096;

using Rows = std::vector<std::uint32_t>;

/// Fills in the slices, given the one that each node is in. Those without texts are dropped.
std::vector<Slice> sliceNodes(const HeldOut& cases, Weighting weighting, std::vector<Slice> slices,
                              const std::function<int(NodeIndex)>& sliceOf) {
    const Taxonomy& taxonomy = cases.taxonomy();
    MetricsCounter counter(taxonomy);
    std::vector<DocumentId> lastCounted(slices.size());
    for (const Case& text : cases) {
        counter.add(text.labelled, text.predicted, text.weight(weighting));
        for (NodeIndex node : text.labelled)
            for (; node != kRoot; node = taxonomy.parent(node))
                if (const int slice = sliceOf(node); std::exchange(lastCounted[slice], text.id) != text.id)
                    ++slices[slice].texts;
    }
    std::vector<std::vector<Tally>> tallies(slices.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node)
        tallies[sliceOf(node)].push_back(counter.nodes()[node]);
    for (std::size_t i = 0; i < slices.size(); ++i) slices[i].metrics = metricsOf(tallies[i]);
    std::erase_if(slices, [](const Slice& slice) { return slice.texts == 0; });
    return slices;
}

std::vector<Slice> slicesByFrequency(const Project& project, const HeldOut& cases, Weighting weighting) {
    const NodeCounts training = countByNode(project, cases.taxonomy(), Split::Train);
    const std::vector<Slice> bands{{.name = phrase("Frequent: 100 or more"), .frequency = Range{100}},
                                   {.name = phrase("Middling: 10–99"), .frequency = Range{10, 100}},
                                   {.name = phrase("Rare: 1–9"), .frequency = Range{1, 10}},
                                   {.name = phrase("Unseen: none"), .frequency = Range{0, 1}}};
    return sliceNodes(cases, weighting, bands, [&](NodeIndex node) {
        int band = 0;
        while (!bands[band].frequency->contains(training.inBranch[node])) ++band;
        return band;
    });
}

Slice sliceTexts(const HeldOut& cases, Weighting weighting, const Rows& rows, Slice slice) {
    MetricsCounter counter(cases.taxonomy());
    for (const auto row : rows) {
        const Case text = cases[row];
        counter.add(text.labelled, text.predicted, text.weight(weighting));
    }
    slice.texts = std::ssize(rows);
    slice.metrics = counter.metrics();
    return slice;
}

/// Bands of about as many texts each.
std::vector<Slice> slicesByLength(const HeldOut& cases, Weighting weighting,
                                  const std::map<int, Rows>& byLength) {
    std::vector<Slice> slices;
    Rows rows;
    double least = byLength.empty() ? 0 : byLength.begin()->first;
    for (const auto& [length, ofLength] : byLength) {
        rows.insert(rows.end(), ofLength.begin(), ofLength.end());
        const bool last = length == byLength.rbegin()->first;
        if (!last && (rows.size() * (kLengthBands + 1) < cases.size())) continue;
        const Range range{least, last ? kUnbounded : length + 1};
        slices.push_back(sliceTexts(
            cases, weighting, std::exchange(rows, {}),
            {.name = range.ofCounts() + (range.below == 2 ? " word" : " words"), .length = range}));
        least = range.below;
    }
    return slices;
}

std::vector<Slice> slicesByValue(const HeldOut& cases, Weighting weighting, const std::string& column,
                                 const std::unordered_map<std::string, Rows>& byValue) {
    std::set<std::pair<std::int64_t, std::string>> commonest;
    for (const auto& [value, rows] : byValue) {
        commonest.emplace(-std::ssize(rows), value);
        if (commonest.size() > kValuesPerColumn) commonest.erase(std::prev(commonest.end()));
    }
    std::vector<Slice> slices;
    if (commonest.begin()->first == -1) return slices;
    for (const auto& [size, value] : commonest)
        slices.push_back(
            sliceTexts(cases, weighting, byValue.at(value), {.name = value, .metadata = {{column, value}}}));
    return slices;
}

}  // namespace

std::vector<Slice> slicesByLevel(const HeldOut& cases, Weighting weighting) {
    std::vector<Slice> levels;
    for (int level = 1; level <= cases.taxonomy().levels(); ++level)
        levels.push_back({.name = phrase("Level {}", level), .level = level});
    return sliceNodes(cases, weighting, levels, [&](NodeIndex node) { return cases.taxonomy().depth(node); });
}

std::vector<const Slicing*> Slicings::all() const {
    std::vector<const Slicing*> result{&byLevel, &byFrequency, &byLength};
    for (const Slicing& column : byColumn) result.push_back(&column);
    return result;
}

Slicings sliceCases(const Project& project, const HeldOut& cases, Weighting weighting,
                    const Progress& progress) {
    // Values are read as a search reads them, so that a slice opens the documents that it counts.
    static const std::string cellsSql =
        "SELECT key, CAST(value AS TEXT) FROM json_each(?) WHERE value NOT NULL";
    static const std::string textSql = "SELECT text, metadata FROM texts WHERE id = ?";
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    std::map<int, Rows> byLength;
    std::map<std::string, std::unordered_map<std::string, Rows>> byColumn;
    for (std::uint32_t row = 0; row < cases.size(); ++row) {
        if (row % kTextsPerReport == 0)
            progress(phrase("Reading texts"), static_cast<double>(row) / cases.size());
        Query stored(project.database(), textSql, cases[row].id);
        if (!stored.next()) continue;
        byLength[textLength(stored.bytes(0))].push_back(row);
        if (stored.bytes(1).empty()) continue;
        for (Query cell(project.database(), cellsSql, stored.bytes(1)); cell.next();)
            byColumn[cell.text(0)][cell.text(1)].push_back(row);
    }
    Slicings slicings{{phrase("Taxonomy depth"), slicesByLevel(cases, weighting)},
                      {phrase("Training texts per node"), slicesByFrequency(project, cases, weighting)},
                      {phrase("Text length"), slicesByLength(cases, weighting, byLength)}};
    for (const auto& [column, byValue] : byColumn)
        if (auto slices = slicesByValue(cases, weighting, column, byValue); !slices.empty())
            slicings.byColumn.push_back({column, std::move(slices)});
    return slicings;
}

}  // namespace taxo
