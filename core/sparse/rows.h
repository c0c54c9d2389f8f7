#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace taxo::sparse {

/// Lists of any length in one array.
template <class Item>
struct Rows {
    std::vector<Item> items;
    std::vector<std::size_t> ends;

    std::size_t size() const { return ends.size(); }
    std::size_t start(std::size_t row) const { return row == 0 ? 0 : ends[row - 1]; }
    std::span<const Item> operator[](std::size_t row) const {
        return {items.data() + start(row), items.data() + ends[row]};
    }
    /// Makes a row of the items that were added since the last one.
    void endRow() { ends.push_back(items.size()); }
    void addRow(std::span<const Item> row) {
        items.insert(items.end(), row.begin(), row.end());
        endRow();
    }
};

/// Sorts items into rows in linear time. `forEach(put)` must call `put(row, item)` alike on both of its runs.
template <class Item, class ForEach>
Rows<Item> groupIntoRows(std::size_t rowCount, const ForEach& forEach) {
    Rows<Item> rows;
    rows.ends.resize(rowCount);
    forEach([&](std::size_t row, const Item&) { ++rows.ends[row]; });
    std::size_t total = 0;
    for (std::size_t& end : rows.ends) total += std::exchange(end, total);
    rows.items.resize(total);
    forEach([&](std::size_t row, const Item& item) { rows.items[rows.ends[row]++] = item; });
    return rows;
}

struct Entry {
    std::uint32_t index = 0;
    float value = 0;
};

/// A sparse vector that is being added up. It costs nothing for the indices that stay 0.
class SparseSum {
public:
    explicit SparseSum(std::size_t size) : places_(size) {}

    void add(std::uint32_t index, float value) {
        std::uint32_t& place = places_[index];
        if (place < entries_.size() && entries_[place].index == index) {
            entries_[place].value += value;
        } else {
            place = static_cast<std::uint32_t>(entries_.size());
            entries_.push_back({index, value});
        }
    }
    void clear() { entries_.clear(); }
    /// In the order of first use.
    std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<std::uint32_t> places_;
    std::vector<Entry> entries_;
};

}  // namespace taxo::sparse
