#pragma once

#include <cstdint>

namespace taxo {

// Each id is its own type, so that one can't be passed for another.
enum class NodeId : std::int64_t {};
enum class DocumentId : std::int64_t {};
enum class RunId : std::int64_t {};
enum class StepId : std::int64_t {};

inline constexpr NodeId kRootId{0};

template <class Id>
constexpr std::int64_t number(Id id) {
    return static_cast<std::int64_t>(id);
}

}  // namespace taxo
