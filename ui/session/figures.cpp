#include "ui/session/figures.h"

#include "ui/session/session.h"

namespace taxo::ui {

Figures::Figures(Session& session)
    : session_(session), counter_(session), judge_(session), edgeParser_(session) {
    connect(this, &Figures::verdictChanged, this, &Figures::changed);
}

std::optional<EdgeWeights> Figures::edge(NodeIndex node) const {
    return edges_.empty() ? std::nullopt : edges_[node];
}

std::optional<float> Figures::prior(NodeIndex node) const {
    if (const auto weights = edge(node)) return weights->prior;
    return census_ && census_->documents.labelled > 0 ? std::optional(census_->priors[node]) : std::nullopt;
}

Scope Figures::scope() const {
    const ProjectState& state = session_.state();
    Scope scope = wanted_.source == PredictionSource::Model || state.crossValidated ? wanted_ : Scope{};
    scope.run = state.run ? state.run->id : RunId{};
    return scope;
}

QString Figures::scopeName() const {
    const Scope current = scope();
    if (current.source == PredictionSource::CrossValidation) return tr("cross-validated");
    return current.split ? tr("%1 split").arg(qs(splitName(*current.split))) : tr("all splits");
}

void Figures::setScope(PredictionSource source, std::optional<Split> split) {
    wanted_ = {.source = source, .split = split};
    judge();
}

void Figures::setWeighting(Weighting weighting) {
    if (std::exchange(weighting_, weighting) != weighting) emit verdictChanged();
}

void Figures::follow(Changes changes) {
    const std::optional<Run>& run = session_.state().run;
    const bool newTree = changes.testFlag(Changed::Taxonomy);
    if (newTree) census_.reset();
    if (newTree || !run) verdict_.reset();
    if (newTree || edgesRun_ != (run ? std::optional(run->id) : std::nullopt)) askForEdges();
    if (!(changes & (Changed::Labels | Changed::Predictions))) return;
    count();
    judge();
}

void Figures::count() {
    const std::optional<Run>& run = session_.state().run;
    const auto work = [seen =
                           run ? std::optional(run->historyPosition) : std::nullopt](const Project& project) {
        const auto taxonomy = project.taxonomy();
        const NodeCounts counts = countByNode(project, *taxonomy);
        return std::make_shared<const Census>(Census{countDocuments(project), counts.inBranch,
                                                     priors(*taxonomy, counts),
                                                     seen ? editsSince(project, *seen) : EditsSince{}});
    };
    counter_.read(work, [this](std::shared_ptr<const Census> census) {
        census_ = std::move(census);
        emit changed();
    });
}

void Figures::judge() {
    const auto work = [scope = scope()](const Project& project, const Progress& progress) {
        if (scope.run == RunId{}) return std::shared_ptr<const Verdict>();
        HeldOut cases = HeldOut::read(project, scope, progress);
        auto nodes = nodeFigures(cases);
        return std::make_shared<const Verdict>(Verdict{std::move(cases), std::move(nodes)});
    };
    judge_.read(work, [this](std::shared_ptr<const Verdict> verdict) {
        verdict_ = std::move(verdict);
        emit verdictChanged();
    });
}

void Figures::askForEdges() {
    const std::optional<Run>& run = session_.state().run;
    edges_.clear();
    edgesRun_ = run ? std::optional(run->id) : std::nullopt;
    edgeParser_.cancel();
    session_.inference().forget(this);
    if (!run || run->modelBytes == 0) return;
    session_.inference().ask(this, session_.request("edges"), [this](const Json& result) {
        const auto parse = [json = std::make_shared<Json>(result)](const Project& project) {
            return edgesFromJson(*json, *project.taxonomy());
        };
        edgeParser_.read(parse, [this](TreeEdges edges) {
            edges_ = std::move(edges);
            emit changed();
        });
    });
}

}  // namespace taxo::ui
