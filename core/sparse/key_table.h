#pragma once

#include <cstdint>
#include <vector>

namespace taxo::sparse {

/// Numbers keys from 0 in the order of their first use. The keys must be hashes already.
template <class Key>
class KeyTable {
public:
    static constexpr std::uint32_t kMissing = UINT32_MAX;

    std::uint32_t find(Key key) const { return slots_[slotOf(key)].number; }

    /// The key's number, which is the old size() for a new one.
    std::uint32_t add(Key key) {
        Slot& slot = slots_[slotOf(key)];
        if (slot.number != kMissing) return slot.number;
        slot = {key, size()};
        keys_.push_back(key);
        if (keys_.size() * 2 > slots_.size()) reserve(keys_.size() * 2);
        return size() - 1;
    }

    void reserve(std::size_t count) {
        std::size_t slots = slots_.size();
        while (slots < count * 2) slots *= 2;
        slots_.assign(slots, {});
        for (std::uint32_t number = 0; number < size(); ++number)
            slots_[slotOf(keys_[number])] = {keys_[number], number};
    }

    std::uint32_t size() const { return static_cast<std::uint32_t>(keys_.size()); }
    const std::vector<Key>& keys() const { return keys_; }

private:
    struct Slot {
        Key key = 0;
        std::uint32_t number = kMissing;
    };

    std::size_t slotOf(Key key) const {
        const std::size_t mask = slots_.size() - 1;
        std::size_t slot = key & mask;
        while (slots_[slot].number != kMissing && slots_[slot].key != key) slot = (slot + 1) & mask;
        return slot;
    }

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::vector<Key> keys_;
};

}  // namespace taxo::sparse
