#pragma once

#include "core/store/documents.h"

namespace taxo {

struct SimilarText {
    Document document;
    float similarity = 0;  ///< From 0 to 1.
};

/// The project's texts that are most like this one, among those that `wanted` accepts, nearest first.
/// It needs no model.
std::vector<SimilarText> similarTexts(const Project& project, std::string_view text, std::size_t count,
                                      const std::function<bool(const Document&)>& wanted);

/// The same among the labelled training texts, without the document `except`.
std::vector<SimilarText> similarTrainingTexts(const Project& project, std::string_view text,
                                              std::size_t count,
                                              std::optional<DocumentId> except = std::nullopt);

}  // namespace taxo
