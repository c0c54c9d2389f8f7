#include "core/editing/story.h"

#include <fmt/ranges.h>
#include "core/editing/labels.h"

#include "core/store/documents.h"
#include "core/store/history.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

std::string tell(const Project& project, const StoredNode& stored) {
    if (stored.removed)
        return stored.successor ? phrase("merged into {}", lastKnownPath(project, *stored.successor))
                                : phrase("(none)");
    const Node& node = stored.node;
    return (node.parent == kRootId ? "" : lastKnownPath(project, node.parent) + " > ") +
           formatPath({&node.name, 1}) + (node.description.empty() ? "" : ": " + node.description);
}

std::string tell(const Project& project, const Annotation& annotation) {
    std::vector<std::string> parts;
    for (const NodeId label : annotation.labels.value_or(std::vector<NodeId>()))
        parts.push_back(lastKnownPath(project, label));
    if (parts.empty()) parts.emplace_back(describeLabels(*project.taxonomy(), annotation.labels));
    if (annotation.reviewed) parts.emplace_back(phrase("reviewed"));
    if (annotation.flagged) parts.emplace_back(phrase("flagged"));
    if (annotation.pinned) parts.emplace_back(phrase("pinned"));
    if (!annotation.note.empty()) parts.push_back(phrase("note: {}", annotation.note));
    return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

std::vector<ToldChange> tellStep(const Project& project, StepId step, std::size_t count) {
    std::vector<ToldChange> told;
    for (const NodeChange& change : nodeChanges(project, step))
        if (told.size() < count)
            told.push_back(
                {change.after.node.name, tell(project, change.before), tell(project, change.after)});
    forEachDocumentChange(project, step, [&](const DocumentChange& change) {
        if (told.size() < count)
            told.push_back({readDocument(project, change.id).text, tell(project, change.before),
                            tell(project, change.after), change.id});
    });
    return told;
}

}  // namespace taxo
