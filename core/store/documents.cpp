#include "core/store/documents.h"

#include "core/base/error.h"
#include "core/store/packing.h"

namespace taxo {
namespace {

std::string selectDocuments(Detail detail, std::string_view rest) {
    return fmt::format("SELECT * FROM documents {} {}",
                       detail == Detail::Whole ? "CROSS JOIN texts USING (id)" : "", rest);
}

Document documentOfRow(const Query& row, Detail detail) {
    Document document{.id = row.as<DocumentId>(0),
                      .key = row.text(1),
                      .weight = row.real(2),
                      .split = row.as<Split>(3),
                      .annotation = {std::nullopt, row.as<LabelOrigin>(5), row.as<bool>(6), row.as<bool>(7),
                                     row.as<bool>(8), row.as<bool>(9), row.text(10)}};
    if (!row.isNull(4)) document.annotation.labels = unpacked<NodeId>(row.bytes(4));
    if (detail == Detail::Whole) {
        document.metadata = row.text(11);
        document.text = row.text(12);
    }
    return document;
}

/// Runs a statement whose first parameters are the annotation's columns.
template <class... Rest>
void runWithAnnotation(Project& project, const std::string& sql, const Annotation& annotation,
                       const Rest&... rest) {
    const auto labels = annotation.labels ? std::optional(packed(*annotation.labels)) : std::nullopt;
    project.database().run(sql, labels, annotation.origin, annotation.reviewed, annotation.flagged,
                           annotation.pinned, annotation.displaced, annotation.note, rest...);
}

}  // namespace

void forEachDocument(const Project& project, Detail detail, const std::function<void(Document&)>& visit,
                     std::optional<Split> split) {
    Query row(project.database(), selectDocuments(detail, "WHERE ?1 IS NULL OR split = ?1 ORDER BY id"),
              split);
    while (row.next()) {
        Document document = documentOfRow(row, detail);
        visit(document);
    }
}

Document readDocument(const Project& project, DocumentId id, Detail detail) {
    Query row(project.database(), selectDocuments(detail, "WHERE id = ?"), id);
    if (!row.next()) fail("{}: there is no document number {}.", project.file().string(), number(id));
    return documentOfRow(row, detail);
}

std::string readText(const Project& project, DocumentId id) {
    return project.database().value<std::string>("SELECT text FROM texts WHERE id = ?", id).value();
}

std::optional<DocumentId> findDocument(const Project& project, std::string_view key) {
    static const std::string sql = "SELECT id FROM documents WHERE key = ?";
    return project.database().value<DocumentId>(sql, key);
}

DocumentCounts countDocuments(const Project& project) {
    Query row(project.database(),
              "SELECT count(*), count(labels), total(split = 0), total(split = 1), total(split = 2) FROM "
              "documents");
    row.next();
    return {row.integer(0), row.integer(1), {row.integer(2), row.integer(3), row.integer(4)}};
}

NodeCounts countByNode(const Project& project, const Taxonomy& taxonomy, std::optional<Split> split) {
    NodeCounts counts(taxonomy);
    // Most texts have one label. Those are counted at their node, and summed up the tree once.
    std::vector<std::int64_t> alone(taxonomy.size());
    for (Query row(project.database(),
                   "SELECT labels FROM documents WHERE labels NOT NULL AND (?1 IS NULL OR split = ?1)",
                   split);
         row.next();) {
        const auto labels = unpacked<NodeId>(row.bytes(0));
        if (const auto node = labels.size() == 1 ? taxonomy.find(labels[0]) : std::nullopt)
            ++alone[*node];
        else
            counts.add(taxonomy, taxonomy.indices(labels));
    }
    for (NodeIndex node = taxonomy.size() - 1; node >= 0; --node) {
        counts.inBranch[node] += alone[node];
        (taxonomy.parent(node) == kRoot ? counts.texts : alone[taxonomy.parent(node)]) += alone[node];
    }
    return counts;
}

std::vector<Document> pinnedDocuments(const Project& project) {
    std::vector<Document> documents;
    for (Query row(project.database(),
                   selectDocuments(Detail::Whole, "WHERE pinned AND labels NOT NULL ORDER BY id"));
         row.next();)
        documents.push_back(documentOfRow(row, Detail::Whole));
    return documents;
}

void writeAnnotation(Project& project, DocumentId id, const Annotation& annotation) {
    static const std::string sql =
        "UPDATE documents SET (labels, origin, reviewed, flagged, pinned, displaced, note) = (?, ?, ?, ?, ?, "
        "?, ?) WHERE id = ?";
    runWithAnnotation(project, sql, annotation, id);
}

DocumentId insertDocument(Project& project, const Document& document) {
    static const std::string documentSql =
        "INSERT INTO documents VALUES (NULL, ?8, ?9, ?10, ?1, ?2, ?3, ?4, ?5, ?6, ?7)";
    static const std::string textSql = "INSERT INTO texts VALUES (?, ?, ?)";
    runWithAnnotation(project, documentSql, document.annotation, document.key, document.weight,
                      document.split);
    const DocumentId id{project.database().lastInsertedId()};
    project.database().run(textSql, id, document.metadata, document.text);
    return id;
}

}  // namespace taxo
