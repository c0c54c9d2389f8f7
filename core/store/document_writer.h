#pragma once

#include "core/store/edit.h"

namespace taxo {

/// Adds and updates documents within an import's Edit. Call `finish()` before the Edit is committed.
class DocumentWriter {
public:
    explicit DocumentWriter(Edit& edit);

    /// Its key must be new. Its labels must be the deepest ones, of nodes that exist by the commit.
    DocumentId add(Document document);
    /// Stores the text, metadata, weight and split of `changed`. Labels change through Edit::annotate.
    void update(const Document& stored, const Document& changed);
    /// Whether this writer added the document.
    bool added(DocumentId id) const { return id > lastOld_; }
    /// Indexes the new texts, which is much faster in one go.
    void finish();

private:
    Project& project_;
    DocumentId lastOld_;
};

}  // namespace taxo
