#include "core/sparse/reader.h"

#include <algorithm>

#include "core/sparse/kernels.h"

namespace taxo::sparse {
namespace {

constexpr std::size_t kRowBytes = std::size_t{64} << 20;

}  // namespace

Reader::Reader(const NgramModel& model)
    : model_(&model),
      nodes_(static_cast<NodeIndex>(model.linear.bias.size())),
      analyser_(*model.vocabulary),
      totals_(2 * model.linear.bias.size()),
      capacity_(kRowBytes / sizeof(float) / std::max<std::size_t>(totals_.size(), 128)),
      rows_(capacity_ * totals_.size()) {
    for (const float length : model.names->lengths) perNameLength_.push_back(1 / std::max(length, 1.0F));
}

void Reader::addNameCoverage(std::span<float> scores, float weight) const {
    addCapped(scores, nameCosines().data(), perNameLength_.data(), bag_->length, weight);
}

void Reader::read(std::span<const Token> tokens) {
    if (filled_ + tokens.size() > capacity_) {
        analyser_.forgetWords();
        filled_ = 0;
    }
    bag_ = &analyser_.analyse(tokens);
    if (analyser_.wordCount() > capacity_) {
        capacity_ = analyser_.wordCount();
        rows_ = HugeArray<float>(capacity_ * totals_.size());
    }
    for (; filled_ < analyser_.wordCount(); ++filled_) {
        const std::span scores(row(filled_), totals_.size());
        std::ranges::fill(scores, 0.0F);
        for (const Entry& entry : analyser_.features(filled_)) add(scores, entry.index, entry.value);
    }
    std::fill(std::ranges::copy(model_->linear.bias, totals_.begin()).out, totals_.end(), 0.0F);
    for (const Bag::Word& word : bag_->words) addScaled(totals_, row(word.number), word.scale);
    for (const Bag::KnownPhrase& phrase : bag_->phrases) add(totals_, phrase.feature, phrase.value);
}

void Reader::add(std::span<float> scores, Feature feature, float value) const {
    model_->linear.weights.addTo(scores, feature, value);
    model_->names->weights.addTo(scores.subspan(nodes_), feature, value);
}

std::vector<float> Reader::tokenMargins(NodeIndex node) const {
    std::vector<float> parts;
    parts.reserve(bag_->wordOfToken.size());
    for (const std::uint16_t place : bag_->wordOfToken)
        parts.push_back(margin(bag_->words[place], node) / bag_->words[place].count);
    for (const Bag::KnownPhrase& phrase : bag_->phrases) {
        const float part = phrase.value * model_->linear.weights.at(phrase.feature, node) / phrase.length;
        for (int token = phrase.first; token < phrase.first + phrase.length; ++token) parts[token] += part;
    }
    return parts;
}

}  // namespace taxo::sparse
