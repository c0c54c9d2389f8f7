#include "core/evaluation/ranges.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace taxo {

std::string Range::ofCounts() const {
    if (below == kUnbounded) return phrase("{:.0f} or more", least);
    return below - 1 <= least ? fmt::format("{:.0f}", least) : fmt::format("{:.0f}–{:.0f}", least, below - 1);
}

int textLength(std::string_view text) {
    return static_cast<int>(tokenize(text, kLongText).size());
}

}  // namespace taxo
