#include "core/base/text.h"
#include "core/formats/json_values.h"
#include "core/transfer/corpus_import.h"

namespace taxo {

void CorpusImport::update(const Document& stored) {
    Document changed = stored;
    if (!trimmed(record_.text).empty()) changed.text = record_.text;
    if (!record_.metadata.empty()) changed.metadata = mergedObjects(stored.metadata, record_.metadata);
    changed.weight = record_.weight.value_or(stored.weight);
    const bool otherSplit = record_.split.value_or(stored.split) != stored.split;
    // Files for training and for testing often both count their rows from 0.
    if (otherSplit && changed.text != stored.text && !request_.overwrite)
        return setAside(
            phrase("the id \"{}\" belongs to another text in the {} split. Give the files distinct "
                   "ids, or import without the id column (--id \"\").",
                   record_.key, splitName(stored.split)));
    if (otherSplit && request_.overwrite)
        changed.split = *record_.split;
    else if (otherSplit)
        ++keptSplits_;
    seen_.resize(std::max<std::size_t>(seen_.size(), number(stored.id) + 1));
    seen_[number(stored.id)] = true;

    const auto [labels, unknown] = placeLabels();
    const Annotation& old = stored.annotation;
    // Labels that are missing or only partly understood take none away.
    const bool relabels =
        labels && (labels != old.labels || (old.origin == LabelOrigin::Model && !record_.isModelLabelled)) &&
        (unknown.empty() || !old.labels || std::ranges::includes(*labels, *old.labels));
    // A correction stays with the text that it was made for, while the traffic is brought up to date.
    const bool contradicts = relabels && isProtected(old);
    if (contradicts) changed.text = stored.text;
    if (changed != stored) writer_.update(stored, changed);
    replacedTexts_ += changed.text == stored.text ? 0 : 1;
    if (contradicts) return keepCorrection();
    if (relabels)
        relabelled_.put(stored.id,
                        {{.labels = labels, .origin = origin(), .flagged = old.flagged, .note = old.note},
                         changed == stored});

    ++(relabels || changed != stored ? report_.changed : report_.unchanged);
}

bool CorpusImport::isProtected(const Annotation& annotation) const {
    return (annotation.origin == LabelOrigin::Corrected || annotation.reviewed || annotation.pinned) &&
           !request_.overwrite;
}

void CorpusImport::joinLabels(const Document& stored) {
    if (!trimmed(record_.text).empty() && record_.text != stored.text)
        return setAside(phrase("an earlier row has the id \"{}\", with another text.", record_.key));
    const auto added = placeLabels().labels.value_or(std::vector<NodeId>());
    const auto had = stored.annotation.labels.value_or(std::vector<NodeId>());
    if (isProtected(stored.annotation) && !std::ranges::includes(had, added)) return keepCorrection();
    if (!added.empty() && !isProtected(stored.annotation)) {
        auto entry = relabelled_.find(stored.id).value_or(PendingLabels::Entry{stored.annotation});
        auto& labels = entry.annotation.labels ? *entry.annotation.labels : entry.annotation.labels.emplace();
        for (const NodeId node : added)
            if (std::ranges::count(labels, node) == 0) labels.push_back(node);
        relabelled_.put(stored.id, entry);
    }
    ++joinedRows_;
    ++report_.unchanged;
}

void CorpusImport::keepCorrection() {
    ++report_.keptCorrections;
    setAside(phrase("its labels differ from a correction made in the project, which is kept."));
}

}  // namespace taxo
