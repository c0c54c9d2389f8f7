#pragma once

#include "core/jobs/messages.h"
#include "core/listing/filter.h"
#include "ui/session/project_state.h"
#include "ui/session/reader.h"
#include "ui/session/standing.h"

namespace taxo::ui {

/// The figures that all workspaces share, computed once and off the window's thread after each change.
/// Each is null until it is known, and always fits Session::taxonomy(). Threads may share them.
class Figures : public QObject {
    Q_OBJECT
public:
    explicit Figures(Session& session);

    const std::shared_ptr<const Census>& census() const { return census_; }
    const std::shared_ptr<const Verdict>& verdict() const { return verdict_; }
    /// The current model's edge from the node's parent, if it has one.
    std::optional<EdgeWeights> edge(NodeIndex node) const;
    /// The model's, or else the labels'.
    std::optional<float> prior(NodeIndex node) const;

    /// The test split, unless another is chosen. Cross-validation falls back to it while a run has none.
    Scope scope() const;
    void setScope(PredictionSource source, std::optional<Split> split);
    /// "test split" or "cross-validated".
    QString scopeName() const;
    Weighting weighting() const { return weighting_; }
    void setWeighting(Weighting weighting);

signals:
    /// Any of them.
    void changed();
    /// A new verdict, or another weighting.
    void verdictChanged();

private:
    friend class Session;
    void follow(Changes changes);
    void count();
    void judge();
    void askForEdges();
    void askForEdgesFrom(NodeIndex first);

    Session& session_;
    Reader counter_;
    Reader judge_;
    std::shared_ptr<const Census> census_;
    std::shared_ptr<const Verdict> verdict_;
    Judgement basis_;  ///< The last verdict, for as long as only labels have changed since.
    TreeEdges edges_;
    std::optional<RunId> edgesRun_;
    Scope wanted_;
    Weighting weighting_ = Weighting::Texts;
};

}  // namespace taxo::ui
