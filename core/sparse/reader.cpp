#include "core/sparse/reader.h"

#include <algorithm>

namespace taxo::sparse {
namespace {

constexpr std::size_t kRowBytes = std::size_t{64} << 20;
/// The fuller the store, the more often a word must have been met to get a place, up to this often.
constexpr std::size_t kMostMeetings = 8;
/// After so many words that found no place, the texts may have moved on to other ones.
constexpr std::size_t kMostPassed = 100'000;

}  // namespace

Reader::Reader(const NgramModel& model)
    : model_(&model),
      nodes_(static_cast<NodeIndex>(model.linear.bias.size())),
      analyser_(*model.vocabulary),
      width_(std::size_t{2} * kBlock * (nodes_ / kBlock + 1)),
      biasRow_(model.linear.bias),
      totals_(width_),
      capacity_(kRowBytes / sizeof(float) / std::max<std::size_t>(width_, 128)),
      keptRows_(capacity_ * width_) {
    biasRow_.resize(width_);
    for (const float length : model.names->lengths) perNameLength_.push_back(1 / std::max(length, 1.0F));
}

void Reader::marginsWithCoverage(std::span<float> scores, float weight) const {
    addCapped(scores, margins().data(), nameCosines().data(), perNameLength_.data(), bag_->length, weight);
}

void Reader::read(std::span<const Token> tokens) {
    if (passed_ > kMostPassed) forgetWords();
    bag_ = &analyser_.analyse(tokens);
    scoreWords();
    terms_.assign(1, {biasRow_.data(), 1});
    for (const Bag::Word& word : bag_->words) terms_.push_back({words_[word.number].row, word.scale});
    sumRows(totals(), terms_);
    for (const Bag::KnownPhrase& phrase : bag_->phrases) add(totals(), phrase.feature, phrase.value);
}

void Reader::forgetWords() {
    analyser_.forgetWords();
    words_.clear();
    kept_ = passed_ = 0;
}

void Reader::scoreWords() {
    words_.resize(analyser_.wordCount());
    const auto isNew = [&](const Bag::Word& word) { return !words_[word.number].isKept; };
    passingRows_.resize(
        std::max(passingRows_.size(), std::ranges::count_if(bag_->words, isNew) * width_ / kBlock));
    float* passing = reinterpret_cast<float*>(passingRows_.data());
    for (const Bag::Word& inBag : bag_->words) {
        Word& word = words_[inBag.number];
        if (word.isKept) continue;
        const auto features = analyser_.features(inBag.number);
        for (const Entry& entry : features) model_->linear.weights.prefetch(entry.index);
        const std::span row(std::exchange(passing, passing + width_), width_);
        std::ranges::fill(row, 0.0F);
        for (const Entry& entry : features) add(row, entry.index, entry.value);
        word.isKept = kept_ < capacity_ && ++word.meetings > kMostMeetings * kept_ / capacity_;
        if (word.isKept) {
            word.row = std::ranges::copy(row, keptRows_.data() + kept_++ * width_).out - width_;
        } else {
            word.row = row.data();
            ++passed_;
        }
    }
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
