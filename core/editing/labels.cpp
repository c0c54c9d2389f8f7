#include "core/editing/labels.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/editing/tree.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

Labels canonical(const Taxonomy& taxonomy, Labels labels) {
    if (!labels) return labels;
    NodeSet nodes;
    for (const NodeId id : *labels) nodes.push_back(requireNode(taxonomy, id));
    labels = taxonomy.ids(taxonomy.deepest(std::move(nodes)));
    std::ranges::sort(*labels);
    return labels;
}

void correct(Annotation& annotation, Labels labels, LabelOrigin origin) {
    annotation.pinned = annotation.pinned && labels;
    annotation.labels = std::move(labels);
    annotation.origin = origin;
    annotation.reviewed = annotation.displaced = false;
}

Annotation annotationOf(const Project& project, DocumentId id) {
    return readDocument(project, id, Detail::WithoutText).annotation;
}

}  // namespace

std::string describeLabels(const Taxonomy& taxonomy, const Labels& labels) {
    if (!labels) return phrase("(not labelled)");
    if (labels->empty()) return phrase("(belongs nowhere)");
    return fmt::to_string(fmt::join(taxonomy.paths(taxonomy.indices(*labels)), "; "));
}

std::int64_t relabel(Project& project, std::span<const Relabelling> changes, std::string_view why,
                     LabelOrigin origin) {
    Edit edit(project, why);
    const auto taxonomy = project.taxonomy();
    std::int64_t changed = 0;
    for (const Relabelling& change : changes) {
        Annotation annotation = annotationOf(project, change.document);
        Labels labels = canonical(*taxonomy, change.labels);
        if (labels == annotation.labels || (origin == LabelOrigin::Model && annotation.labels)) continue;
        correct(annotation, std::move(labels), origin);
        changed += edit.annotate(change.document, std::move(annotation));
    }
    edit.commit();
    return changed;
}

std::int64_t changeAnnotations(Project& project, std::span<const DocumentId> documents, std::string_view why,
                               const std::function<void(Annotation&)>& change) {
    Edit edit(project, why);
    std::int64_t changed = 0;
    for (const DocumentId id : documents) {
        Annotation annotation = annotationOf(project, id);
        change(annotation);
        changed += edit.annotate(id, std::move(annotation));
    }
    edit.commit();
    return changed;
}

void decide(Annotation& annotation, Labels labels) {
    // Kept labels count as corrected too, so that importing the old file again can't overwrite them.
    correct(annotation, std::move(labels), LabelOrigin::Corrected);
    annotation.reviewed = annotation.labels.has_value();
}

Labels toggled(const Taxonomy& taxonomy, const Labels& labels, NodeIndex node) {
    NodeSet nodes = labels ? taxonomy.indices(*labels) : NodeSet();
    if (std::erase_if(nodes, [&](NodeIndex label) { return taxonomy.inBranch(label, node); }) == 0)
        nodes.push_back(node);
    return nodes.empty() ? Labels() : taxonomy.ids(taxonomy.deepest(std::move(nodes)));
}

Labels BulkChange::applyTo(const Taxonomy& taxonomy, const Labels& labels) const {
    if (kind == Kind::Unlabel) return std::nullopt;
    std::vector<NodeId> result;
    if (labels && kind != Kind::Set && kind != Kind::Nowhere) result = *labels;
    if (kind == Kind::Remove || kind == Kind::Replace) {
        const NodeIndex branch = requireNode(taxonomy, from);
        if (std::erase_if(
                result, [&](NodeId id) { return taxonomy.inBranch(requireNode(taxonomy, id), branch); }) == 0)
            return labels;
        // Losing its only label doesn't show that a text belongs nowhere.
        if (kind == Kind::Remove && result.empty()) return std::nullopt;
    }
    if (kind != Kind::Remove && kind != Kind::Nowhere) result.push_back(to);
    return canonical(taxonomy, std::move(result));
}

std::string BulkChange::describe(const Taxonomy& taxonomy) const {
    const auto path = [&](NodeId id) { return taxonomy.path(requireNode(taxonomy, id)); };
    switch (kind) {
        case Kind::Set:
            return phrase("Set the label to {}", path(to));
        case Kind::Add:
            return phrase("Add the label {}", path(to));
        case Kind::Remove:
            return phrase("Remove the label {}", path(from));
        case Kind::Replace:
            return phrase("Replace {} with {}", path(from), path(to));
        case Kind::Nowhere:
            return phrase("Mark as belonging nowhere");
        case Kind::Unlabel:
            break;
    }
    return phrase("Mark as not labelled");
}

std::vector<Relabelling> previewBulk(const Project& project, std::span<const DocumentId> documents,
                                     const BulkChange& change) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const auto taxonomy = project.taxonomy();
    std::vector<Relabelling> changes;
    for (const DocumentId id : documents) {
        const Labels before = annotationOf(project, id).labels;
        if (Labels after = change.applyTo(*taxonomy, before); after != before)
            changes.push_back({id, std::move(after)});
    }
    return changes;
}

std::int64_t applyBulk(Project& project, std::span<const DocumentId> documents, const BulkChange& change) {
    Transaction transaction(project.database());
    const auto changed =
        relabel(project, previewBulk(project, documents, change), change.describe(*project.taxonomy()));
    transaction.commit();
    return changed;
}

}  // namespace taxo
