#pragma once

#include "core/store/project.h"

namespace taxo {

/// Another person's labels for a document. They stand beside the project's own, and never replace them.
struct Opinion {
    std::string labeller;
    DocumentId document{};
    std::vector<NodeId> labels;
};

/// In one transaction. Each replaces that labeller's earlier opinion of the document.
void writeOpinions(Project& project, std::span<const Opinion> opinions);
/// By document, then by labeller.
std::vector<Opinion> readOpinions(const Project& project);

}  // namespace taxo
