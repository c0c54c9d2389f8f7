#include "core/transfer/pending_labels.h"

#include <nlohmann/json.hpp>

namespace taxo {
namespace {

PendingLabels::Entry entryOf(const Query& row) {
    return {Json::parse(row.bytes(1)).get<Annotation>(), row.as<bool>(2)};
}

}  // namespace

void PendingLabels::put(DocumentId id, const Entry& entry) {
    if (std::exchange(empty_, false))
        database_.script(
            "CREATE TEMP TABLE pending_labels (document INTEGER PRIMARY KEY, annotation, only_change)");
    database_.run("REPLACE INTO pending_labels VALUES (?, ?, ?)", id, toLine(entry.annotation),
                  entry.isOnlyChange);
}

std::optional<PendingLabels::Entry> PendingLabels::find(DocumentId id) const {
    if (empty_) return std::nullopt;
    Query row(database_, "SELECT * FROM pending_labels WHERE document = ?", id);
    return row.next() ? std::optional(entryOf(row)) : std::nullopt;
}

void PendingLabels::finish(const std::function<void(DocumentId, Entry)>& apply) {
    if (std::exchange(empty_, true)) return;
    for (Query row(database_, "SELECT * FROM pending_labels ORDER BY document"); row.next();)
        apply(row.as<DocumentId>(0), entryOf(row));
    database_.script("DROP TABLE temp.pending_labels");
}

}  // namespace taxo
