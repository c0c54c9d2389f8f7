#include "core/sparse/weights.h"

#include <algorithm>
#include <cmath>

#include "core/sparse/arrays.h"

namespace taxo::sparse {
namespace {

// A stored row is its length, then each weight's gap from the last column and its zigzagged steps, all as
// LEB128 numbers: about two bytes a weight.
void appendNumber(std::vector<std::uint8_t>& bytes, std::uint32_t number) {
    for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<std::uint8_t>(number | 0x80));
    bytes.push_back(static_cast<std::uint8_t>(number));
}

class NumberReader {
public:
    NumberReader(const TensorFile& file, const std::string& name)
        : file_(file), name_(name), rest_(file.tensor(name).bytes) {}

    std::uint32_t below(std::uint64_t limit) {
        std::uint64_t number = 0;
        for (int shift = 0; shift < 35 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            number |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
            if (number >= limit) break;
            if (byte < 0x80) return static_cast<std::uint32_t>(number);
        }
        requireIntact(false, file_, name_);
        return 0;
    }

private:
    const TensorFile& file_;
    const std::string& name_;
    std::string_view rest_;
};

}  // namespace

Weight Weight::nearest(std::uint32_t column, float value) {
    const float steps = std::clamp<float>(value / kStep, -kMaxSteps, kMaxSteps);
    return {column, static_cast<int>(steps + std::copysign(0.5F, steps))};
}

WeightIndex::WeightIndex(std::size_t features, std::span<const std::vector<FeatureWeight>> parts)
    : rows_(groupIntoRows<Weight>(features, [&](const auto& put) {
          for (const auto& part : parts)
              for (const FeatureWeight& item : part) put(item.feature, item.weight);
      })) {}

WeightIndex::WeightIndex(const TensorFile& file, const std::string& name, std::size_t features,
                         std::size_t columns) {
    NumberReader reader(file, name);
    rows_.items.reserve(file.tensor(name).bytes.size() / 2);
    rows_.ends.reserve(features);
    for (std::size_t feature = 0; feature < features; ++feature) {
        std::uint32_t column = 0;
        for (std::uint32_t left = reader.below(columns + 1); left > 0; --left) {
            column += reader.below(columns - column);
            const int zigzag = static_cast<int>(reader.below(2 * Weight::kMaxSteps + 1));
            rows_.items.emplace_back(column, (zigzag >> 1) ^ -(zigzag & 1));
        }
        rows_.endRow();
    }
}

void WeightIndex::save(TensorFile& file, const std::string& name) const {
    std::vector<std::uint8_t> bytes;
    bytes.reserve(rows_.items.size() * 5 / 2 + rows_.size());
    for (std::size_t feature = 0; feature < rows_.size(); ++feature) {
        appendNumber(bytes, static_cast<std::uint32_t>(rows_[feature].size()));
        std::uint32_t column = 0;
        for (const Weight weight : rows_[feature]) {
            appendNumber(bytes, weight.column() - std::exchange(column, weight.column()));
            appendNumber(bytes, static_cast<std::uint32_t>((weight.steps() * 2) ^ (weight.steps() >> 31)));
        }
    }
    saveArray(file, name, std::move(bytes));
}

void WeightIndex::keepLargest(std::size_t most) {
    std::vector<int> sizes;
    std::size_t kept = 0;
    std::size_t start = 0;
    for (std::size_t& end : rows_.ends) {
        const auto row = std::span(rows_.items).subspan(start, end - start);
        int least = 0;
        if (row.size() > most) {
            sizes.clear();
            for (const Weight weight : row) sizes.push_back(std::abs(weight.steps()));
            std::ranges::nth_element(sizes, sizes.begin() + most - 1, std::greater());
            least = sizes[most - 1];
        }
        for (const Weight weight : row)
            if (std::abs(weight.steps()) >= least) rows_.items[kept++] = weight;
        start = std::exchange(end, kept);
    }
    rows_.items.resize(kept);
}

float WeightIndex::at(std::uint32_t feature, std::uint32_t column) const {
    const auto row = rows_[feature];
    const auto found = std::ranges::lower_bound(row, column, {}, &Weight::column);
    return found != row.end() && found->column() == column ? found->steps() * Weight::kStep : 0;
}

}  // namespace taxo::sparse
