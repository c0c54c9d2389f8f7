#pragma once

#include "core/store/project.h"

namespace taxo {

/// One change of a step, in words.
struct ToldChange {
    std::string subject;  ///< A node's name, or a document's text.
    std::string before;
    std::string after;
    std::optional<DocumentId> document;
};

/// The step's first `count` changes, those of nodes first.
std::vector<ToldChange> tellStep(const Project& project, StepId step, std::size_t count);

}  // namespace taxo
