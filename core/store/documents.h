#pragma once

#include <array>

#include "core/corpus/document.h"
#include "core/store/project.h"
#include "core/taxonomy/priors.h"

namespace taxo {

/// Without its text and metadata a document is several times faster to read.
enum class Detail { WithoutText, Whole };

/// Streams the documents in the order of their ids. `visit` may move from its argument.
void forEachDocument(const Project& project, Detail detail, const std::function<void(Document&)>& visit,
                     std::optional<Split> split = std::nullopt);
Document readDocument(const Project& project, DocumentId id, Detail detail = Detail::Whole);
std::string readText(const Project& project, DocumentId id);
std::optional<DocumentId> findDocument(const Project& project, std::string_view key);

struct DocumentCounts {
    std::int64_t all = 0;
    std::int64_t labelled = 0;
    std::array<std::int64_t, 3> bySplit{};
};

DocumentCounts countDocuments(const Project& project);
NodeCounts countByNode(const Project& project, const Taxonomy& taxonomy,
                       std::optional<Split> split = std::nullopt);
std::vector<Document> pinnedDocuments(const Project& project);

/// Leaves no history: everything but Edit goes through Edit.
void writeAnnotation(Project& project, DocumentId id, const Annotation& annotation);
/// The same, for DocumentWriter. The text isn't indexed yet.
DocumentId insertDocument(Project& project, const Document& document);

}  // namespace taxo
