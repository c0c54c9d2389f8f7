#pragma once

#include "core/classifier/safetensors.h"
#include "core/sparse/rows.h"

namespace taxo::sparse {

/// A column and a rounded weight in four bytes.
class Weight {
public:
    static constexpr float kStep = 1.0F / 128;
    static constexpr int kMaxSteps = 1023;

    Weight() = default;
    Weight(std::uint32_t column, int steps)
        : bits_(static_cast<std::uint32_t>(steps) << kColumnBits | column) {}
    static Weight nearest(std::uint32_t column, float value);

    std::uint32_t column() const { return bits_ & ((1U << kColumnBits) - 1); }
    int steps() const { return static_cast<std::int32_t>(bits_) >> kColumnBits; }

private:
    static constexpr int kColumnBits = 21;

    std::uint32_t bits_ = 0;
};

struct FeatureWeight {
    std::uint32_t feature = 0;
    Weight weight;
};

/// A sparse matrix with a row for each feature, so that scoring a text reads only its own features' rows.
class WeightIndex {
public:
    WeightIndex() = default;
    /// Each feature's columns must ascend through the parts.
    WeightIndex(std::size_t features, std::span<const std::vector<FeatureWeight>> parts);
    WeightIndex(const TensorFile& file, const std::string& name, std::size_t features, std::size_t columns);
    void save(TensorFile& file, const std::string& name) const;

    /// Drops all but about the `most` largest weights of each feature.
    void keepLargest(std::size_t most);

    /// Adds the feature's row, times `value`, to `columns`.
    void addTo(std::span<float> columns, std::uint32_t feature, float value) const {
        const float factor = value * Weight::kStep;
        for (const Weight weight : rows_[feature]) columns[weight.column()] += factor * weight.steps();
    }
    void prefetch(std::uint32_t feature) const { __builtin_prefetch(rows_[feature].data()); }
    float at(std::uint32_t feature, std::uint32_t column) const;

private:
    Rows<Weight> rows_;
};

}  // namespace taxo::sparse
