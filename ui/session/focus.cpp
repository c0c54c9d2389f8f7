#include "ui/session/focus.h"

#include "ui/session/session.h"

namespace taxo::ui {

std::optional<NodeIndex> Focus::node() const {
    if (const auto selected = session_.selectedNode()) return selected;
    if (prediction_ && !prediction_->labels.empty())
        return std::ranges::max(prediction_->labels, {}, [this](NodeIndex label) {
            return probabilityOf(prediction_->scores, label);
        });
    if (labels_ && !labels_->empty()) return labels_->front();
    if (prediction_)
        for (const Score& best : suggestions(session_.taxonomy(), *prediction_, 1)) return best.node;
    return std::nullopt;
}

const NodeExplanation* Focus::explanationOf(NodeIndex node) const {
    if (!explanation_) return nullptr;
    const auto found = std::ranges::find(explanation_->nodes, node, &NodeExplanation::node);
    return found == explanation_->nodes.end() ? nullptr : &*found;
}

void Focus::follow(Changes changes) {
    if (!(changes & (Changed::Labels | Changed::Predictions))) return;
    readDocument();
    if (changes & (Changed::Documents | Changed::Predictions)) forgetAnswer();
    ask();
}

bool Focus::follow(const Selection& before) {
    const Selection& now = session_.selection();
    const bool sameModel = now.filter.run == before.filter.run && now.filter.source == before.filter.source;
    if (sameModel && now.document == before.document && now.typedText == before.typedText) {
        const auto node = session_.selectedNode();
        if (node && now.node != before.node && !explanationOf(*node)) ask();
        return false;
    }
    readDocument();
    // Keeping the last answer between keystrokes keeps the tree from flickering.
    if (now.document || before.document || empty()) forgetAnswer();
    ask();
    return true;
}

void Focus::readDocument() {
    const Selection& selection = session_.selection();
    document_.reset();
    labels_.reset();
    typed_ = selection.document || trimmed(selection.typedText).empty() ? std::string() : selection.typedText;
    // A remembered selection may name a document that this file doesn't have.
    if (selection.document)
        failureOf([&] { document_ = taxo::readDocument(session_.project(), *selection.document); });
    if (document_ && document_->annotation.labels)
        labels_ = session_.taxonomy().indices(*document_->annotation.labels);
}

void Focus::forgetAnswer() {
    explanation_.reset();
    prediction_.reset();
    problem_.clear();
    const DocumentFilter& filter = session_.selection().filter;
    const auto& stored = session_.state().predictions;
    if (document_ && stored && filter.run.value_or(stored->run()) == stored->run())
        failureOf([&] { prediction_ = stored->read(session_.project(), document_->id, filter.source); });
    crossValidated_ = prediction_ && filter.source == PredictionSource::CrossValidation;
}

void Focus::ask() {
    session_.inference().forget(this);
    waiting_ = !empty() && session_.state().run;
    if (!waiting_) return;
    NodeSet wanted = labels_.value_or(NodeSet{});
    if (prediction_) wanted.insert(wanted.end(), prediction_->labels.begin(), prediction_->labels.end());
    if (const auto node = session_.selectedNode()) wanted.push_back(*node);
    const Taxonomy& taxonomy = session_.taxonomy();

    Json request = session_.request("explain");
    request.update(
        {{"text", text()}, {"top", kExplainedNodes}, {"also", taxonomy.ids(taxonomy.withAncestors(wanted))}});
    if (const auto run = session_.selection().filter.run) request["run"] = *run;
    session_.inference().ask(
        this, std::move(request),
        [this](const Json& result) { take(explanationFromJson(result, session_.taxonomy())); },
        [this](const QString& message) {
            forgetAnswer();
            waiting_ = false;
            problem_ = message;
            emit changed();
        });
}

void Focus::take(Explanation explanation) {
    if (!crossValidated_) {
        prediction_ = Prediction{.labels = explanation.labels};
        for (const NodeExplanation& node : explanation.nodes)
            prediction_->scores.push_back({node.node, node.probability});
        std::ranges::sort(prediction_->scores, {}, &Score::node);
    }
    explanation_ = std::move(explanation);
    explainedText_ = text();
    waiting_ = false;
    problem_.clear();
    emit changed();
}

}  // namespace taxo::ui
