#include "core/shortlist/shortlister.h"

#include <algorithm>
#include <cmath>

#include "core/shortlist/attention.h"
#include "core/shortlist/calibration.h"

namespace taxo::shortlist {
namespace {

constexpr float kLowMargin = -1.3F;
constexpr float kSharpness = 5;
/// The opinion that competes in the softmax for "none of these".
constexpr float kNone = -0.8F;

float ramp(float value, float from, float to) {
    return std::clamp((value - from) / (to - from), 0.0F, 1.0F);
}

}  // namespace

float trustIn(const sparse::Bag& bag, const Meaning& meaning) {
    constexpr float kLeast = 0.02F;
    if (bag.words.empty()) return kLeast;
    const float likeALabel = meaning.empty() ? 0 : std::ranges::max(meaning.labelCosines);
    return std::max({kLeast, ramp(bag.familiarity, 0.2F, 0.4F), ramp(likeALabel, 0.35F, 0.45F)});
}

Shortlister::Shortlister(const Taxonomy& taxonomy, const sparse::NgramModel& ngrams,
                         const LabelStatistics& statistics, bool withAttention)
    : taxonomy_(&taxonomy),
      statistics_(&statistics),
      withAttention_(withAttention),
      reader_(ngrams),
      selector_(taxonomy, statistics),
      places_(taxonomy.size(), -1) {
    for (NodeIndex node = 0; node < taxonomy.size(); ++node) {
        const NodeIndex parent = taxonomy.parent(node);
        const bool isTop = parent == kRoot;
        const auto count = static_cast<float>(statistics.counts.inBranch[node]);
        const auto above =
            static_cast<float>(isTop ? statistics.counts.texts : statistics.counts.inBranch[parent]);
        fixedInputs_.push_back({std::log1p(count) / 3 - 1, 1 / (1 + count), count == 0 ? 1.0F : 0.0F,
                                taxonomy.isLeaf(node) ? 0.5F : -0.5F, isTop ? 1.0F : 0.0F,
                                std::log((count + 0.5F) / (above + 1)) / 3 + 0.5F,
                                isTop ? 0 : statistics.endingAt[parent] / (above + 1),
                                ngrams.linear.bias[node] + 1});
    }
}

void Shortlister::add(std::span<const Token> tokens, const Meaning& meaning, Shortlists& lists) {
    reader_.read(tokens);
    nodes_ = selector_.select(reader_, meaning);
    width_ = lists.width = meaning.empty() ? kNgramInputs : kAllInputs;
    const int firstRow = static_cast<int>(lists.rowCount());
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        places_[nodes_[place]] = static_cast<int>(place);
        const NodeIndex parent = taxonomy_->parent(nodes_[place]);
        lists.parentRows.push_back(parent == kRoot ? -1 : firstRow + places_[parent]);
    }
    lists.nodes.addRow(nodes_);
    lists.trust.push_back(trustIn(reader_.bag(), meaning));
    lists.inputs.resize(lists.rowCount() * width_);
    inputs_ = std::span(lists.inputs).subspan(firstRow * width_);

    addOwnInputs();
    addRivalry();
    addShares();
    addCompanions();
    if (!meaning.empty()) addMeaning(meaning);
    for (const NodeIndex node : nodes_) places_[node] = -1;
}

std::size_t Shortlister::parentPlaceFrom1(NodeIndex node) const {
    const NodeIndex parent = taxonomy_->parent(node);
    return parent == kRoot ? 0 : places_[parent] + 1;
}

void Shortlister::addOwnInputs() {
    const float length = std::log1p(static_cast<float>(reader_.bag().wordOfToken.size())) / 2 - 1;
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        const NodeIndex node = nodes_[place];
        const std::span<float> inputs = row(place);
        inputs[kMargin] = reader_.margins()[node];
        inputs[kTextLength] = length;
        std::ranges::copy(fixedInputs_[node], &inputs[kLogCount]);
        inputs[kNameCosine] = 2 * reader_.nameCosines()[node];
        inputs[kNameCoverage] = std::min(reader_.nameCoverage(node), 2.0F);
        if (withAttention_) attend(reader_, node, inputs);
    }
}

void Shortlister::addRivalry() {
    childMargins_.assign(nodes_.size() + 1, {kLowMargin, kLowMargin});
    childNames_.assign(nodes_.size() + 1, {0, 0});
    float bestLabel = kLowMargin;
    float bestName = 0;
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        const float opinion = selector_.opinion(nodes_[place]);
        childMargins_[parentPlaceFrom1(nodes_[place])].add(opinion);
        childNames_[parentPlaceFrom1(nodes_[place])].add(row(place)[kNameCosine]);
        if (taxonomy_->isLeaf(nodes_[place])) bestLabel = std::max(bestLabel, opinion);
        bestName = std::max(bestName, row(place)[kNameCosine]);
    }
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        const std::span<float> inputs = row(place);
        const std::size_t parent = parentPlaceFrom1(nodes_[place]);
        inputs[kBestSibling] = childMargins_[parent].besides(selector_.opinion(nodes_[place])) + 0.5F;
        inputs[kBestSiblingName] = childNames_[parent].besides(inputs[kNameCosine]);
        inputs[kBestLabel] = bestLabel;
        inputs[kBestName] = bestName;
    }
}

void Shortlister::addShares() {
    float total = std::exp(kSharpness * kNone);
    float likely = 0.1F;
    for (std::size_t place = nodes_.size(); place-- > 0;) {
        const NodeIndex node = nodes_[place];
        float& mass = row(place)[kShare];
        if (taxonomy_->isLeaf(node)) {
            mass = std::exp(kSharpness * std::min(selector_.opinion(node), 10.0F));
            total += mass;
            likely += mass / (1 + mass);
        }
        if (const std::size_t parent = parentPlaceFrom1(node)) row(parent - 1)[kShare] += mass;
    }
    likely = std::log(likely);
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        const std::span<float> inputs = row(place);
        const float share = inputs[kShare] / total;
        inputs[kShare] = 2 * share - 0.5F;
        inputs[kShareLogit] = std::log((share + 1e-3F) / (1.001F - share)) / 4;
        inputs[kLikelyLabels] = likely;
    }
}

void Shortlister::addCompanions() {
    float total = 0.05F;
    for (const NodeIndex label : nodes_) {
        const auto companions = statistics_->companions[label];
        if (companions.empty()) continue;
        const float likelihood = sigmoid(kSharpness * selector_.opinion(label));
        total += likelihood;
        if (likelihood < 0.03F) continue;
        for (const sparse::Entry& companion : companions) {
            if (places_[companion.index] < 0) continue;
            const std::span<float> inputs = row(places_[companion.index]);
            inputs[kCompanions] += 2 * likelihood * companion.value;
            inputs[kBestCompanion] = std::max(inputs[kBestCompanion], 2 * likelihood * companion.value);
        }
    }
    for (std::size_t place = 0; place < nodes_.size(); ++place) row(place)[kCompanions] /= total;
}

void Shortlister::addMeaning(const Meaning& meaning) {
    float bestMargin = kLowMargin;
    float bestCosine = -1;
    for (const NodeIndex node : nodes_) {
        if (taxonomy_->isLeaf(node)) bestMargin = std::max(bestMargin, meaning.margins[node]);
        bestCosine = std::max(bestCosine, meaning.labelCosines[node]);
    }
    for (std::size_t place = 0; place < nodes_.size(); ++place) {
        const NodeIndex node = nodes_[place];
        const std::span<float> inputs = row(place);
        inputs[kMeaningMargin] = meaning.margins[node];
        inputs[kMeaningLead] = meaning.margins[node] - bestMargin + 0.5F;
        inputs[kLabelCosine] = 4 * meaning.labelCosines[node] - 1;
        inputs[kLabelLead] = 5 * (meaning.labelCosines[node] - bestCosine) + 1;
        inputs[kVotes] = 2 * std::sqrt(meaning.votes[node]) - 0.5F;
        inputs[kNearest] = 4 * meaning.nearest - 2.4F;
    }
}

}  // namespace taxo::shortlist
