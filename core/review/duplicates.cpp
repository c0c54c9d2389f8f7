#include "core/review/duplicates.h"

#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/quoting.h"
#include "core/similar/twins.h"
#include "core/store/documents.h"
#include "core/store/packing.h"

namespace taxo {
namespace {

using Twins = std::vector<const Document*>;

void addConflicts(const Twins& twins, ReviewQueue& queue) {
    std::map<Labels, Twins> camps;
    for (const Document* twin : twins) camps[twin->annotation.labels].push_back(twin);
    if (camps.size() < 2) return;
    std::vector<const Twins*> bySize;
    bySize.reserve(camps.size());
    for (const auto& [labels, camp] : camps) bySize.push_back(&camp);
    std::ranges::sort(bySize, [](const Twins* a, const Twins* b) {
        return std::pair(b->size(), a->front()) < std::pair(a->size(), b->front());
    });
    for (const Twins* camp : bySize) {
        const Twins& rivals = *bySize[camp == bySize[0] ? 1 : 0];
        if (camp->size() > rivals.size()) continue;
        for (const Document* twin : *camp) {
            if (twin->annotation.reviewed) continue;
            ReviewItem item = itemOf(*twin, Finding::Conflict,
                                     static_cast<float>(rivals.size()) / static_cast<float>(twins.size()));
            item.suggested = rivals.front()->annotation.labels;
            const std::string rival = quotedStart(rivals.front()->text);
            item.reason =
                rivals.size() == 1
                    ? phrase("1 of {} nearly equal texts has this label, such as {}", twins.size(), rival)
                    : phrase("{} of {} nearly equal texts have this label, such as {}", rivals.size(),
                             twins.size(), rival);
            queue.push_back(std::move(item));
        }
    }
}

void addLeaks(const Twins& twins, ReviewQueue& queue) {
    const auto trained = std::ranges::find(twins, Split::Train, &Document::split);
    if (trained == twins.end()) return;
    const std::string& trainedText = (*trained)->text;
    for (const Document* twin : twins) {
        if (twin->split != Split::Test || twin->annotation.reviewed) continue;
        const bool equal = twin->text == trainedText;
        ReviewItem item = itemOf(*twin, Finding::Leak, equal ? 1 : 0.9F);
        item.suggested = (*trained)->annotation.labels;
        const std::string quoted = quotedStart(trainedText);
        item.reason =
            equal
                ? phrase("This test text is the training text {}, which flatters the scores", quoted)
                : phrase("This test text is nearly the training text {}, which flatters the scores", quoted);
        queue.push_back(std::move(item));
    }
}

}  // namespace

Duplicates findDuplicates(const Project& project, const Progress& progress) {
    constexpr std::size_t kBatch = 4096;
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    std::vector<DocumentId> ids;
    std::vector<std::uint64_t>
        verdicts;  // Twins with the same labels, on one side of the test split, need no reading.
    std::vector<std::string> batch;
    TwinFinder finder;
    forEachDocument(project, Detail::Whole, [&](Document& document) {
        if (!document.annotation.labels) return;
        ids.push_back(document.id);
        verdicts.push_back(stableHash(packed(*document.annotation.labels).bytes) +
                           (document.split == Split::Test ? 1 : 0));
        batch.push_back(std::move(document.text));
        if (batch.size() == kBatch) finder.add(std::exchange(batch, {}));
    });
    finder.add(batch);

    Duplicates found;
    const auto textOf = [&](std::uint32_t text) { return readText(project, ids[text]); };
    for (const auto& group : finder.groups(textOf, progress)) {
        if (std::ranges::all_of(group, [&](auto twin) { return verdicts[twin] == verdicts[group[0]]; }))
            continue;
        std::vector<Document> members;
        Twins twins;
        members.reserve(group.size());
        for (const std::uint32_t member : group)
            twins.push_back(&members.emplace_back(readDocument(project, ids[member])));
        addConflicts(twins, found.conflicts);
        addLeaks(twins, found.leaks);
    }
    rank(found.conflicts, Ranking::Score);
    rank(found.leaks, Ranking::Score);
    return found;
}

}  // namespace taxo
