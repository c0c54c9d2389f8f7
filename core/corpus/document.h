#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/ids.h"
#include "core/base/json.h"
#include "core/corpus/split.h"

namespace taxo {

/// The numbers are stored in projects.
enum class LabelOrigin { Imported = 0, Corrected = 1, Model = 2 };

/// What people say about a document: the part that history keeps.
struct Annotation {
    /// The deepest nodes. No value: not labelled yet. Empty: belongs nowhere. Stored in ascending order.
    std::optional<std::vector<NodeId>> labels;
    LabelOrigin origin = LabelOrigin::Imported;
    bool reviewed = false;  ///< Someone confirmed these labels, so queues leave the document out.
    bool flagged = false;
    bool pinned = false;     ///< `predict` gives these labels for this text, whatever the model says.
    bool displaced = false;  ///< A label's node was removed, and the document waits for review.
    std::string note;

    /// Whether evaluation may score against these labels.
    bool isTruth() const { return labels && origin != LabelOrigin::Model && !pinned; }
    bool operator==(const Annotation&) const = default;
};

struct Document {
    DocumentId id{};
    std::string key;  ///< The id that users see and files hold.
    std::string text;
    std::string metadata;  ///< The other columns as a JSON object, or empty.
    double weight = 1;
    Split split = Split::Train;
    Annotation annotation;

    bool operator==(const Document&) const = default;
};

void to_json(Json& json, const Annotation& annotation);
void from_json(const Json& json, Annotation& annotation);

}  // namespace taxo
