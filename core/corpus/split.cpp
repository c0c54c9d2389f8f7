#include "core/corpus/split.h"

#include <array>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace taxo {

std::string_view splitName(Split split) {
    constexpr std::array<std::string_view, 3> kNames{"train", "val", "test"};
    return kNames.at(static_cast<std::size_t>(split));
}

std::optional<Split> parseSplit(std::string_view name) {
    const std::string word = folded(name.substr(0, name.find_last_not_of('.') + 1));
    if (word == "train" || word == "training") return Split::Train;
    if (word == "val" || word == "valid" || word == "validation" || word == "dev") return Split::Val;
    if (word == "test" || word == "testing") return Split::Test;
    return std::nullopt;
}

Split drawSplit(std::string_view textOrGroup) {
    const auto tenth = stableHash(folded(textOrGroup)) % 10;
    return tenth < 8 ? Split::Train : tenth == 8 ? Split::Val : Split::Test;
}

int drawFold(std::string_view text, int folds) {
    return static_cast<int>(mixBits(stableHash(folded(text))) % folds);
}

}  // namespace taxo
