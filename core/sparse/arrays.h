#pragma once

#include <cstring>

#include "core/classifier/safetensors.h"

/// Vectors of numbers in a model file.
namespace taxo::sparse {

template <class Number>
constexpr const char* typeName() {
    static_assert(sizeof(Number) == 1 || sizeof(Number) == 4);
    if constexpr (std::is_floating_point_v<Number>) return "F32";
    if constexpr (sizeof(Number) == 1) return std::is_signed_v<Number> ? "I8" : "U8";
    return std::is_signed_v<Number> ? "I32" : "U32";
}

template <class Number>
void saveArray(TensorFile& file, const std::string& name, std::vector<Number> numbers) {
    const auto owner = std::make_shared<const std::vector<Number>>(std::move(numbers));
    const std::string_view bytes(reinterpret_cast<const char*>(owner->data()),
                                 owner->size() * sizeof(Number));
    file.add(name, {typeName<Number>(), {static_cast<std::int64_t>(owner->size())}, bytes}, owner);
}

inline void requireIntact(bool intact, const TensorFile& file, std::string_view name) {
    if (!intact)
        fail("{} is damaged: '{}' doesn't fit the rest of the model. Export or train the model again.",
             file.origin(), name);
}

inline constexpr std::size_t kAnySize = SIZE_MAX;

template <class Number>
std::vector<Number> loadArray(const TensorFile& file, const std::string& name, std::size_t size = kAnySize) {
    const TensorView& tensor = file.tensor(name);
    std::vector<Number> numbers(tensor.bytes.size() / sizeof(Number));
    requireIntact(tensor.type == typeName<Number>() && (size == kAnySize || size == numbers.size()), file,
                  name);
    if (!numbers.empty()) std::memcpy(numbers.data(), tensor.bytes.data(), numbers.size() * sizeof(Number));
    return numbers;
}

}  // namespace taxo::sparse
