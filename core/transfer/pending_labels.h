#pragma once

#include "core/corpus/document.h"
#include "core/store/database.h"

namespace taxo {

/// New labels of stored documents, which wait until an import has stored the nodes that its labels add. They
/// wait in a temporary table, so that memory doesn't grow with them.
class PendingLabels {
public:
    struct Entry {
        Annotation annotation;
        bool isOnlyChange = false;  ///< The row was counted as changed for this alone.
    };

    explicit PendingLabels(Database& database) : database_(database) {}

    void put(DocumentId id, const Entry& entry);
    std::optional<Entry> find(DocumentId id) const;
    void finish(const std::function<void(DocumentId, Entry)>& apply);

private:
    Database& database_;
    bool empty_ = true;
};

}  // namespace taxo
