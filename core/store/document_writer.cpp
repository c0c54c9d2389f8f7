#include "core/store/document_writer.h"

#include <algorithm>

#include "core/store/documents.h"

namespace taxo {

DocumentWriter::DocumentWriter(Edit& edit)
    : project_(edit.project()),
      lastOld_(
          project_.database().value<DocumentId>("SELECT max(id) FROM documents").value_or(DocumentId{})) {}

DocumentId DocumentWriter::add(Document document) {
    if (document.annotation.labels) std::ranges::sort(*document.annotation.labels);
    return insertDocument(project_, document);
}

void DocumentWriter::update(const Document& stored, const Document& changed) {
    Database& database = project_.database();
    database.run("UPDATE documents SET weight = ?, split = ? WHERE id = ?", changed.weight, changed.split,
                 stored.id);
    database.run("UPDATE texts SET metadata = ?, text = ? WHERE id = ?", changed.metadata, changed.text,
                 stored.id);
    if (changed.text == stored.text || added(stored.id)) return;
    database.run("INSERT INTO text_index (text_index, rowid, text) VALUES ('delete', ?, ?)", stored.id,
                 stored.text);
    database.run("INSERT INTO text_index (rowid, text) VALUES (?, ?)", stored.id, changed.text);
    database.run(
        "DELETE FROM predictions WHERE run IN (SELECT id FROM runs) AND source IN (0, 1) AND document = ?",
        stored.id);
}

void DocumentWriter::finish() {
    project_.database().run("INSERT INTO text_index (rowid, text) SELECT id, text FROM texts WHERE id > ?",
                            lastOld_);
}

}  // namespace taxo
