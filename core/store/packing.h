#pragma once

#include <bit>
#include <cstring>
#include <vector>

#include "core/store/database.h"

namespace taxo {

static_assert(std::endian::native == std::endian::little, "Projects store arrays in little-endian order.");

template <class Item>
Blob packed(const std::vector<Item>& items) {
    static_assert(std::is_trivially_copyable_v<Item>);
    return {{reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)}};
}

template <class Item>
std::vector<Item> unpacked(std::string_view bytes) {
    std::vector<Item> items(bytes.size() / sizeof(Item));
    if (!items.empty())
        std::memcpy(static_cast<void*>(items.data()), bytes.data(), items.size() * sizeof(Item));
    return items;
}

}  // namespace taxo
