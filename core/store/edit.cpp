#include "core/store/edit.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/platform.h"
#include "core/store/documents.h"
#include "core/taxonomy/builder.h"

namespace taxo {

Edit::Edit(Project& project, std::string_view why, StepKind kind)
    : project_(project), transaction_(project.database()), kind_(kind) {
    project.database().run("INSERT INTO steps VALUES (NULL, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?, ?)",
                           platform::userName(), kind, why);
    step_ = StepId{project.database().lastInsertedId()};
}

void Edit::setWhy(std::string_view why) {
    project_.database().run("UPDATE steps SET why = ? WHERE id = ?", why, step_);
}

void Edit::putNodes(const std::vector<Node>& nodes) {
    const auto today = project_.taxonomy();
    for (const Node& node : nodes)
        if (const auto index = today->find(node.id); !index || today->node(*index) != node) putNode(node);
}

void Edit::removeNode(NodeId id, std::optional<NodeId> successor) {
    if (const auto stored = readNode(project_, id)) putStoredNode({stored->node, true, successor});
}

void Edit::putStoredNode(const StoredNode& stored) {
    checkNodeName(stored.node.name);
    const StoredNode before = readNode(project_, stored.node.id).value_or(StoredNode{stored.node, true});
    if (before == stored) return;
    writeNode(project_, stored);
    record(Subject::Node, number(stored.node.id), before, stored);
    taxonomy_.reset();
    placedNodes_.push_back(stored.node.id);
    reshaped_ = reshaped_ || stored.removed || stored.node.parent != before.node.parent;
}

bool Edit::annotate(DocumentId id, Annotation annotation) {
    const Annotation before = readDocument(project_, id, Detail::WithoutText).annotation;
    const Annotation after = settled(std::move(annotation));
    if (before == after) return false;
    writeAnnotation(project_, id, after);
    record(Subject::Document, number(id), before, after);
    return true;
}

std::optional<StepId> Edit::commit() {
    if (kind_ == StepKind::Edit && !changed_) return std::nullopt;
    checkSiblingNames();
    if (reshaped_) settleAllLabels();
    if (kind_ == StepKind::Edit) {
        project_.database().run("DELETE FROM undo_stack WHERE undone = 1");
        project_.database().run("INSERT INTO undo_stack VALUES (?, 0)", step_);
    }
    transaction_.commit();
    return step_;
}

void Edit::record(Subject subject, std::int64_t id, const Json& before, const Json& after) {
    project_.database().run(
        "INSERT INTO changes VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET after = excluded.after", step_,
        subject, id, toLine(before), toLine(after));
    changed_ = true;
}

const Taxonomy& Edit::taxonomy() {
    if (!taxonomy_) taxonomy_ = project_.taxonomy();
    return *taxonomy_;
}

Annotation Edit::settled(Annotation annotation) {
    if (!annotation.labels || annotation.labels->empty()) return annotation;
    const Taxonomy& tree = taxonomy();
    for (NodeId& label : *annotation.labels) {
        const Heir heir = heirOf(project_, tree, label);
        label = heir.node;
        annotation.displaced = annotation.displaced || heir.deleted;
    }
    annotation.labels = tree.ids(tree.deepest(tree.indices(*annotation.labels)));
    std::ranges::sort(*annotation.labels);
    // Losing every label doesn't show that the text belongs nowhere.
    if (annotation.labels->empty()) {
        annotation.labels.reset();
        annotation.pinned = annotation.reviewed = false;
    }
    return annotation;
}

void Edit::settleAllLabels() {
    std::vector<std::pair<DocumentId, Annotation>> unsound;
    forEachDocument(project_, Detail::WithoutText, [&](const Document& document) {
        Annotation sound = settled(document.annotation);
        if (sound != document.annotation) unsound.emplace_back(document.id, std::move(sound));
    });
    for (auto& [id, annotation] : unsound) annotate(id, std::move(annotation));
}

void Edit::checkSiblingNames() {
    for (const NodeId id : placedNodes_)
        if (const auto node = taxonomy().find(id); node && taxonomy().hasNamesake(*node))
            fail("There would be two nodes at \"{}\". Rename one, or merge them.", taxonomy().path(*node));
}

}  // namespace taxo
