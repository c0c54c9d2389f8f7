#pragma once

#include "core/corpus/document.h"
#include "core/listing/filter.h"
#include "core/taxonomy/priors.h"

namespace taxo {

/// Answers the part of a filter that SQL can't, for one document after another.
class Matcher {
public:
    Matcher(const Project& project, const DocumentFilter& filter);

    /// Whether the filter has any condition of that kind.
    static bool isNeeded(const DocumentFilter& filter);

    const Taxonomy& taxonomy() const { return *taxonomy_; }
    /// Moves on to this document.
    bool matches(const Document& document);
    const NodeSet& labels() const { return labels_; }
    /// It is read when first asked for.
    const std::optional<Prediction>& prediction();
    bool isJudged() { return document_->annotation.isTruth() && prediction(); }

private:
    /// The nodes [first, second).
    using Stretch = std::pair<NodeIndex, NodeIndex>;

    Stretch stretchOf(Place place) const;
    bool matchesState();
    bool matchesBranch();
    bool matchesLabels() const;
    bool matchesErrors();
    bool matchesChange();
    bool hasPairing(const std::function<bool(Pairing)>& test);

    const Project& project_;
    const DocumentFilter& filter_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    std::optional<RunPredictions> run_;
    bool runLookedFor_ = false;
    std::optional<RunPredictions> before_;
    std::optional<NodeCounts> training_;

    const Document* document_ = nullptr;
    NodeSet labels_;
    std::optional<Prediction> prediction_;
    bool predictionRead_ = false;
};

}  // namespace taxo
