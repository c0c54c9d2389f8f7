#include "ui/session/figures.h"

#include "ui/session/session.h"

namespace taxo::ui {

Figures::Figures(Session& session) : session_(session), counter_(session), judge_(session) {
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
    basis_ = {};
    judge();
}

void Figures::setWeighting(Weighting weighting) {
    if (std::exchange(weighting_, weighting) != weighting) emit verdictChanged();
}

void Figures::follow(Changes changes) {
    const std::optional<Run>& run = session_.state().run;
    const bool newTree = changes.testFlag(Changed::Taxonomy);
    if (newTree) census_.reset();
    if (newTree || !run || (verdict_ && verdict_->cases.scope().run != run->id)) verdict_.reset();
    if (changes & Changed::Predictions) basis_ = {};
    if (newTree || edgesRun_ != (run ? std::optional(run->id) : std::nullopt)) askForEdges();
    if (!(changes & (Changed::Labels | Changed::Predictions))) return;
    count();
    judge();
}

void Figures::count() {
    const std::optional<Run>& run = session_.state().run;
    const auto work = [seen = run ? std::optional(run->historyPosition) : std::nullopt,
                       earlier = census_](const Project& project) {
        return std::make_shared<const Census>(takeCensus(project, seen, earlier.get()));
    };
    counter_.read(work, [this](std::shared_ptr<const Census> census) {
        census_ = std::move(census);
        emit changed();
    });
}

void Figures::judge() {
    const auto work = [scope = scope(), predictions = session_.state().predictions, earlier = basis_](
                          const Project& project, const Progress& progress) {
        return predictions ? judgeRun(project, scope, *predictions, earlier, progress) : Judgement{};
    };
    judge_.read(work, [this](Judgement judgement) {
        basis_ = std::move(judgement);
        verdict_ = basis_.verdict;
        emit verdictChanged();
    });
}

void Figures::askForEdges() {
    const std::optional<Run>& run = session_.state().run;
    edges_.clear();
    edgesRun_ = run ? std::optional(run->id) : std::nullopt;
    session_.inference().forget(this);
    if (!run || run->modelBytes == 0) return;
    edges_.resize(session_.taxonomy().size());
    askForEdgesFrom(0);
}

// In parts, so that neither this thread nor an explanation waits for all edges of a large tree.
void Figures::askForEdgesFrom(NodeIndex first) {
    constexpr NodeIndex kEdgesAtOnce = 2500;
    Json request = session_.request("edges");
    request.update({{"first", first}, {"count", kEdgesAtOnce}});
    session_.inference().ask(this, std::move(request), [this, first](const Json& result) {
        const TreeEdges part = edgesFromJson(result, session_.taxonomy());
        const NodeIndex end = std::min(first + kEdgesAtOnce, session_.taxonomy().size());
        std::copy(part.begin() + first, part.begin() + end, edges_.begin() + first);
        end < session_.taxonomy().size() ? askForEdgesFrom(end) : emit changed();
    });
}

}  // namespace taxo::ui
