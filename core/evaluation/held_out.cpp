#include "core/evaluation/held_out.h"

#include <algorithm>

#include "core/store/documents.h"
#include "core/store/nodes.h"
#include "core/store/runs.h"

namespace taxo {
namespace {

constexpr std::int64_t kRowsPerReport = 4096;

}  // namespace

bool Case::isRight() const {
    return std::ranges::equal(labelled, predicted);
}

HeldOut::HeldOut(std::shared_ptr<const Taxonomy> taxonomy, Scope scope)
    : taxonomy_(std::move(taxonomy)), scope_(scope) {}

HeldOut HeldOut::read(const Project& project, const Scope& scope, const Progress& progress,
                      const std::optional<DecisionRule>& rule) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    HeldOut cases(project.taxonomy(), scope);
    const RunPredictions stored(project, scope.run);
    std::optional<Labeller> trial;
    if (rule)
        trial.emplace(readRunTaxonomy(project, scope.run), cases.taxonomy_, *rule, readSuccessors(project));
    const Labeller& labeller = trial ? *trial : stored.labeller();
    const double last = project.database().value("SELECT max(id) FROM documents").value_or(1);
    std::int64_t seen = 0;
    const auto visit = [&](const Document& document) {
        if (++seen % kRowsPerReport == 0) progress(phrase("Reading predictions"), number(document.id) / last);
        if (!document.annotation.isTruth()) return;
        if (auto scores = stored.readScores(project, document.id, scope.source))
            cases.add(document.id, document.weight, cases.taxonomy().indices(*document.annotation.labels),
                      labeller.label(std::move(*scores)));
        else
            ++cases.unscored_;
    };
    forEachDocument(project, Detail::WithoutText, visit, scope.split);
    return cases;
}

void HeldOut::add(DocumentId id, double traffic, std::span<const NodeIndex> labelled,
                  const Prediction& prediction) {
    append({id, traffic, labelled, prediction.labels, prediction.scores, confidence(prediction)});
}

void HeldOut::append(const Case& text) {
    Row row{.id = text.id, .traffic = text.traffic, .confidence = text.confidence};
    nodes_.insert(nodes_.end(), text.labelled.begin(), text.labelled.end());
    row.labelledEnd = nodes_.size();
    nodes_.insert(nodes_.end(), text.predicted.begin(), text.predicted.end());
    row.predictedEnd = nodes_.size();
    std::ranges::copy_if(text.scores, std::back_inserter(scores_),
                         [](const Score& score) { return score.probability >= kNegligible; });
    row.scoresEnd = scores_.size();
    hasTraffic_ = hasTraffic_ || (!empty() && text.traffic != rows_.back().traffic);
    traffic_ += text.traffic;
    rows_.push_back(row);
}

HeldOut HeldOut::revised(const Project& project, const RunPredictions& stored,
                         const std::set<DocumentId>& changed) const {
    // Which documents those were isn't kept.
    if (unscored_ > 0) return read(project, scope_);
    HeldOut cases(taxonomy_, scope_);
    cases.rows_.reserve(rows_.size() + changed.size());
    std::size_t next = 0;
    for (const DocumentId id : changed) {
        for (; next < size() && (*this)[next].id <= id; ++next)
            if ((*this)[next].id < id) cases.append((*this)[next]);
        const Document document = readDocument(project, id, Detail::WithoutText);
        if (!document.annotation.isTruth() || scope_.split.value_or(document.split) != document.split)
            continue;
        if (const auto prediction = stored.read(project, id, scope_.source))
            cases.add(id, document.weight, taxonomy_->indices(*document.annotation.labels), *prediction);
        else
            ++cases.unscored_;
    }
    for (; next < size(); ++next) cases.append((*this)[next]);
    return cases;
}

HeldOut HeldOut::only(const std::function<bool(DocumentId)>& keep) const {
    HeldOut kept(taxonomy_, scope_);
    for (const Case& text : *this)
        if (keep(text.id)) kept.append(text);
    return kept;
}

Case HeldOut::operator[](std::size_t index) const {
    const Row& before = rows_[index];
    const Row& row = rows_[index + 1];
    return {row.id,
            row.traffic,
            {nodes_.data() + before.predictedEnd, nodes_.data() + row.labelledEnd},
            {nodes_.data() + row.labelledEnd, nodes_.data() + row.predictedEnd},
            {scores_.data() + before.scoresEnd, scores_.data() + row.scoresEnd},
            row.confidence};
}

std::optional<std::size_t> HeldOut::find(DocumentId id) const {
    const auto found = std::ranges::lower_bound(rows_.begin() + 1, rows_.end(), id, {}, &Row::id);
    if (found == rows_.end() || found->id != id) return std::nullopt;
    return found - rows_.begin() - 1;
}

}  // namespace taxo
