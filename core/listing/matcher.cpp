#include "core/listing/matcher.h"

#include <algorithm>
#include <utility>

#include "core/evaluation/error_level.h"
#include "core/store/documents.h"

namespace taxo {
namespace {

using Filter = DocumentFilter;

bool contains(std::pair<NodeIndex, NodeIndex> stretch, NodeIndex node) {
    return node >= stretch.first && node < stretch.second;
}

bool exists(const Project& project, RunId run) {
    return project.database().value("SELECT 1 FROM runs WHERE id = ?", run).has_value();
}

}  // namespace

Matcher::Matcher(const Project& project, const DocumentFilter& filter)
    : project_(project), filter_(filter), taxonomy_(project.taxonomy()) {
    if (filter.change && exists(project, filter.change->before))
        before_.emplace(project, filter.change->before);
    if (filter.frequency) training_ = countByNode(project, *taxonomy_, Split::Train);
}

bool Matcher::isNeeded(const DocumentFilter& filter) {
    return filter != Filter{.words = filter.words,
                            .split = filter.split,
                            .metadata = filter.metadata,
                            .relation = filter.relation,
                            .run = filter.run,
                            .source = filter.source};
}

bool Matcher::matches(const Document& document) {
    document_ = &document;
    labels_ = document.annotation.labels ? taxonomy_->indices(*document.annotation.labels) : NodeSet{};
    predictionRead_ = false;
    return matchesLabels() && matchesBranch() && matchesState() && matchesErrors() && matchesChange() &&
           (!filter_.confidence ||
            (prediction() && filter_.confidence->contains(confidence(*prediction())))) &&
           (!filter_.length ||
            filter_.length->contains(textLength(readDocument(project_, document.id).text)));
}

const std::optional<Prediction>& Matcher::prediction() {
    if (std::exchange(predictionRead_, true)) return prediction_;
    if (!runLookedFor_) {
        runLookedFor_ = true;
        const auto run = filter_.run ? filter_.run : currentRun(project_);
        if (run && exists(project_, *run)) run_.emplace(project_, *run);
    }
    if (run_) prediction_ = run_->read(project_, document_->id, filter_.source);
    return prediction_;
}

Matcher::Stretch Matcher::stretchOf(Place place) const {
    if (place.node == kRootId) return place.branch ? Stretch{0, taxonomy_->size()} : Stretch{kRoot, 0};
    const auto node = taxonomy_->find(place.node);
    if (!node) return {};
    return {*node, place.branch ? taxonomy_->branchEnd(*node) : *node + 1};
}

bool Matcher::matchesState() {
    const Annotation& annotation = document_->annotation;
    switch (filter_.state) {
        case Filter::State::Any:
            return true;
        case Filter::State::Labelled:
            return annotation.labels.has_value();
        case Filter::State::Unlabelled:
            return !annotation.labels;
        case Filter::State::Nowhere:
            return annotation.labels && annotation.labels->empty();
        case Filter::State::Judged:
            return isJudged();
        case Filter::State::ModelLabelled:
            return annotation.labels && annotation.origin == LabelOrigin::Model;
        case Filter::State::Flagged:
            return annotation.flagged;
        case Filter::State::Pinned:
            return annotation.pinned;
        case Filter::State::Noted:
            return !annotation.note.empty();
    }
    return false;
}

bool Matcher::matchesBranch() {
    if (!filter_.branch) return true;
    const Stretch branch = stretchOf({*filter_.branch, true});
    const auto inside = [&](NodeIndex node) { return contains(branch, node); };
    const bool labelled = std::ranges::any_of(labels_, inside);
    const auto predicted = [&] { return prediction() && std::ranges::any_of(prediction()->labels, inside); };
    switch (filter_.relation) {
        case Filter::Relation::Labelled:
            return labelled;
        case Filter::Relation::Predicted:
            return predicted();
        case Filter::Relation::Either:
            return labelled || predicted();
        case Filter::Relation::Hit:
            return labelled && isJudged() && predicted();
        case Filter::Relation::Missed:
            return labelled && isJudged() && !predicted();
        case Filter::Relation::Extra:
            return !labelled && isJudged() && predicted();
        case Filter::Relation::Mistaken:
            return hasPairing([&](Pairing pairing) {
                return !pairing.isRight() && (inside(pairing.labelled) || inside(pairing.predicted));
            });
    }
    return false;
}

bool Matcher::matchesLabels() const {
    const auto deepEnough = [&](NodeIndex node) { return taxonomy_->depth(node) + 1 >= *filter_.level; };
    const auto inBand = [&](NodeIndex node) {
        return filter_.frequency->contains(training_->inBranch[node]);
    };
    return (!filter_.level || std::ranges::any_of(labels_, deepEnough)) &&
           (!filter_.frequency || std::ranges::any_of(taxonomy_->withAncestors(labels_), inBand));
}

bool Matcher::matchesErrors() {
    if (filter_.outcome != Filter::Outcome::Any &&
        (!isJudged() || (prediction()->labels == labels_) != (filter_.outcome == Filter::Outcome::Right)))
        return false;
    const auto isTheError = [&](Pairing pairing) {
        return !pairing.isRight() &&
               (!filter_.errorKind || errorKind(*taxonomy_, pairing) == filter_.errorKind) &&
               (!filter_.errorLevel ||
                errorLevel(*taxonomy_, pairing, labels_, prediction_->labels) == filter_.errorLevel);
    };
    if ((filter_.errorKind || filter_.errorLevel) && !hasPairing(isTheError)) return false;
    return !filter_.confusion || hasPairing([&](Pairing pairing) {
        return contains(stretchOf(filter_.confusion->labelled), pairing.labelled) &&
               contains(stretchOf(filter_.confusion->predicted), pairing.predicted);
    });
}

bool Matcher::matchesChange() {
    if (!filter_.change) return true;
    const bool fixed = filter_.change->fixed;
    if (!before_ || !isJudged() || (prediction()->labels == labels_) != fixed) return false;
    const auto earlier = before_->read(project_, document_->id, filter_.source);
    return earlier && (earlier->labels == labels_) != fixed;
}

bool Matcher::hasPairing(const std::function<bool(Pairing)>& test) {
    return isJudged() && std::ranges::any_of(pairLabels(*taxonomy_, labels_, prediction()->labels), test);
}

}  // namespace taxo
