#pragma once

#include "core/store/history.h"

namespace taxo {

/// No value: not labelled. Empty: belongs nowhere.
using Labels = std::optional<std::vector<NodeId>>;

/// The labels as people read them: their paths, "(belongs nowhere)" or "(not labelled)".
std::string describeLabels(const Taxonomy& taxonomy, const Labels& labels);

struct Relabelling {
    DocumentId document{};
    Labels labels;
};

/// Each of these is one step of history, and returns how many documents it changed.
///
/// A document that has its new labels already is left as it is. The model's labels never replace any others.
std::int64_t relabel(Project& project, std::span<const Relabelling> changes, std::string_view why,
                     LabelOrigin origin = LabelOrigin::Corrected);
std::int64_t changeAnnotations(Project& project, std::span<const DocumentId> documents, std::string_view why,
                               const std::function<void(Annotation&)>& change);

/// Someone has looked at the document and settled on these labels, so it is no longer in doubt. A flag stays.
void decide(Annotation& annotation, Labels labels);

/// What a click on a node does to a document's labels: a node that they imply goes, with all below it, and
/// any other is added. When the last goes, the document is not labelled.
Labels toggled(const Taxonomy& taxonomy, const Labels& labels, NodeIndex node);

struct BulkChange {
    enum class Kind { Set, Add, Remove, Replace, Nowhere, Unlabel };

    Kind kind = Kind::Set;
    NodeId from{};  ///< The branch that Remove and Replace take away.
    NodeId to{};    ///< The label that Set, Add and Replace give.

    Labels applyTo(const Taxonomy& taxonomy, const Labels& labels) const;
    std::string describe(const Taxonomy& taxonomy) const;
};

/// The documents that the change would alter, with their new labels.
std::vector<Relabelling> previewBulk(const Project& project, std::span<const DocumentId> documents,
                                     const BulkChange& change);
std::int64_t applyBulk(Project& project, std::span<const DocumentId> documents, const BulkChange& change);

}  // namespace taxo
