#pragma once

#include "core/listing/listing.h"

namespace taxo::ui {

enum class Workspace { Explore, Evaluate, Review, Runs };

/// Where the user is. All workspaces share it, and Back and Forward step through it.
struct Selection {
    Workspace workspace = Workspace::Explore;
    std::optional<DocumentId> document;
    std::string typedText;  ///< Counts only without a document.
    std::optional<NodeId> node;
    std::optional<int> token;  ///< Of the text's explanation.
    DocumentFilter filter;

    bool operator==(const Selection&) const = default;
};

void to_json(Json& json, const Selection& selection);
void from_json(const Json& json, Selection& selection);

/// The selections so far, as in a web browser.
class Trail {
public:
    const Selection& current() const { return steps_[place_]; }
    /// Typing, and stepping from one document, node or token to the next, don't each add a step.
    void go(Selection selection);
    void replace(Selection selection) { steps_[place_] = std::move(selection); }
    bool canMove(int by) const { return place_ + by >= 0 && place_ + by < std::ssize(steps_); }
    void move(int by);

private:
    std::vector<Selection> steps_{Selection{}};
    int place_ = 0;
    int lastDifference_ = 0;
};

}  // namespace taxo::ui
