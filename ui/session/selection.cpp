#include "ui/session/selection.h"

namespace taxo::ui {
namespace {

constexpr int kLongestTrail = 200;

enum Difference { kElsewhere, kWords, kText, kNode, kBranch, kToken };

Difference differenceOf(const Selection& before, const Selection& after) {
    DocumentFilter filter = before.filter;
    filter.words = after.filter.words;
    filter.branch = after.filter.branch;
    if (before.workspace != after.workspace || filter != after.filter) return kElsewhere;
    if (before.filter.words != after.filter.words) return kWords;
    if (before.filter.branch != after.filter.branch) return kBranch;
    if (before.document != after.document || before.typedText != after.typedText) return kText;
    return before.node != after.node ? kNode : kToken;
}

}  // namespace

void Trail::go(Selection selection) {
    const Difference difference = differenceOf(current(), selection);
    const bool continues =
        difference == kToken || (difference != kElsewhere && difference == lastDifference_);
    if (difference != kToken) lastDifference_ = difference;
    if (continues) return replace(std::move(selection));
    steps_.resize(place_ + 1);
    steps_.push_back(std::move(selection));
    if (std::ssize(steps_) > kLongestTrail) steps_.erase(steps_.begin());
    place_ = static_cast<int>(steps_.size()) - 1;
}

void Trail::move(int by) {
    place_ += by;
    lastDifference_ = kElsewhere;
}

void to_json(Json& json, const Selection& selection) {
    json = {{"workspace", selection.workspace}, {"text", selection.typedText}, {"filter", selection.filter}};
    if (selection.document) json["document"] = *selection.document;
    if (selection.node) json["node"] = *selection.node;
}

void from_json(const Json& json, Selection& selection) {
    selection = {
        .workspace = json.at("workspace"), .typedText = json.at("text"), .filter = json.at("filter")};
    if (json.contains("document")) selection.document = json["document"].get<DocumentId>();
    if (json.contains("node")) selection.node = json["node"].get<NodeId>();
}

}  // namespace taxo::ui
