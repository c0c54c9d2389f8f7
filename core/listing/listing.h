#pragma once

#include "core/listing/filter.h"

namespace taxo {

struct DocumentOrder {
    /// Label and Predicted go by the names of the nodes.
    enum class Column { Imported, Key, Text, Weight, Split, Label, Predicted, Confidence, Error };

    Column column = Column::Imported;
    bool descending = false;

    bool operator==(const DocumentOrder&) const = default;
};

/// The matching documents, from one snapshot. Database::cancelWhen stops it, and so does `progress`.
std::vector<DocumentId> listDocuments(const Project& project, const DocumentFilter& filter,
                                      DocumentOrder order = {}, const Progress& progress = ignoreProgress);

}  // namespace taxo
