#pragma once

#include <QObject>

#include "core/corpus/document.h"
#include "core/prediction/explanation.h"
#include "ui/session/project_state.h"
#include "ui/session/selection.h"

namespace taxo::ui {

class Session;

/// The selected document or the typed text, and what the model makes of it, over Session::taxonomy().
class Focus : public QObject {
    Q_OBJECT
public:
    /// The likeliest so many are explained, and after them any others that the window shows.
    static constexpr int kExplainedNodes = 50;

    explicit Focus(Session& session) : session_(session) {}

    bool empty() const { return !document_ && typed_.empty(); }
    /// Up to date by the time of Session::selectionChanged and Session::changed.
    const std::optional<Document>& document() const { return document_; }
    const std::string& text() const { return document_ ? document_->text : typed_; }
    /// The document's deepest labels, if it is labelled.
    const std::optional<NodeSet>& labels() const { return labels_; }
    /// The stored one at once, and the model's own when that arrives, unless the list is cross-validated.
    const std::optional<Prediction>& prediction() const { return prediction_; }
    bool crossValidated() const { return crossValidated_; }
    /// While one types, that of the text a moment ago, which is explainedText().
    const std::optional<Explanation>& explanation() const { return explanation_; }
    const std::string& explainedText() const { return explainedText_; }
    /// Whether the model has been asked, and hasn't answered yet.
    bool waiting() const { return waiting_; }
    /// Why there is no explanation, if the worker has said so.
    const QString& problem() const { return problem_; }

    /// The selected node, or else the likeliest answer, or else the first label.
    std::optional<NodeIndex> node() const;
    const NodeExplanation* explanationOf(NodeIndex node) const;

signals:
    void changed();

private:
    friend class Session;
    void follow(Changes changes);
    bool follow(const Selection& before);
    void readDocument();
    void forgetAnswer();
    void ask();
    void take(Explanation explanation);

    Session& session_;
    std::optional<Document> document_;
    std::string typed_;
    std::optional<NodeSet> labels_;
    std::optional<Prediction> prediction_;
    bool crossValidated_ = false;
    std::optional<Explanation> explanation_;
    std::string explainedText_;
    QString problem_;
    bool waiting_ = false;
};

}  // namespace taxo::ui
