#pragma once

#include "core/classifier/safetensors.h"
#include "core/sparse/key_table.h"
#include "core/sparse/ngrams.h"

namespace taxo::sparse {

using Feature = std::uint32_t;
inline constexpr Feature kUnknown = KeyTable<FeatureKey>::kMissing;

/// The features of the training texts, and how rare each is.
class Vocabulary {
public:
    /// Rare features of `texts` may be left out to bound the size. Those of `names` never are.
    Vocabulary(std::span<const std::string_view> texts, std::span<const std::string_view> names);
    explicit Vocabulary(const TensorFile& file);
    void save(TensorFile& file) const;

    Feature size() const { return table_.size(); }
    Feature find(FeatureKey key) const { return table_.find(key); }
    /// A damped inverse document frequency. An unknown feature is as rare as one that was seen once.
    float rarity(Feature feature) const {
        return (feature == kUnknown ? rarest_ : rarity_[feature]) * kRarityStep;
    }
    Subwords subwords() const { return subwords_; }
    /// The words that occur more than once or in a name, for people to read.
    std::vector<std::string_view> words() const;

private:
    static constexpr float kRarityStep = 1.0F / 24;

    KeyTable<FeatureKey> table_;
    std::vector<std::uint8_t> rarity_;
    std::uint8_t rarest_ = 0;
    Subwords subwords_ = Subwords::Grams;
    std::vector<std::uint8_t> words_;  ///< Each ends in a line feed.
};

}  // namespace taxo::sparse
