#pragma once

#include "core/store/documents.h"
#include "core/transfer/import.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

inline std::string bytesOf(const QString& text) {
    return text.toStdString();
}

/// Every path, with its id in brackets, joined by " | ".
inline QString outlineOf(const Taxonomy& taxonomy) {
    QStringList paths;
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const std::string& id = taxonomy.node(node).externalId;
        paths << QString::fromStdString(taxonomy.path(node) + (id.empty() ? "" : " [" + id + "]"));
    }
    return paths.join(" | ");
}

/// A new project, and a folder for the files that go into it.
struct Importing {
    Scratch scratch;
    Project project = Project::openOrCreate(scratch / "p.taxo");

    explicit Importing(std::string_view paths = {}) {
        if (!paths.empty()) importFiles(project, {.taxonomy = scratch.write("tree.txt", paths)});
    }

    ImportReport corpus(const Path& name, std::string_view content, ImportRequest request = {}) {
        request.corpus = scratch.write(name, content);
        return importFiles(project, request);
    }

    Document document(std::int64_t id) const { return readDocument(project, DocumentId{id}); }

    /// "text: labels" for each document, joined by " / ".
    QString documents() const {
        QStringList all;
        forEachDocument(project, Detail::Whole, [&](const Document& stored) {
            all << QString::fromStdString(stored.text + ": " + labelsOf(project, number(stored.id)));
        });
        return all.join(" / ");
    }
};

}  // namespace taxo::test
