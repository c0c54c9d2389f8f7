#pragma once

#include <cstdlib>
#include <memory>
#include <new>

#include "core/base/platform.h"

namespace taxo::sparse {

/// Uninitialised memory for a large table that is read at random. Huge pages spare it most page faults and
/// address translations.
template <class Item>
class HugeArray {
public:
    explicit HugeArray(std::size_t count) {
        const std::size_t bytes = (count * sizeof(Item) / kPage + 1) * kPage;
        items_.reset(static_cast<Item*>(std::aligned_alloc(kPage, bytes)));
        if (!items_) throw std::bad_alloc();
        platform::preferHugePages(items_.get(), bytes);
    }

    Item* data() const { return items_.get(); }

private:
    static constexpr std::size_t kPage = std::size_t{2} << 20;

    std::unique_ptr<Item, void (*)(void*)> items_{nullptr, std::free};
};

}  // namespace taxo::sparse
