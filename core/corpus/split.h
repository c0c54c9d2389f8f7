#pragma once

#include <optional>
#include <string_view>

namespace taxo {

/// The numbers are stored in projects.
enum class Split { Train = 0, Val = 1, Test = 2 };

std::string_view splitName(Split split);
/// Takes the usual spellings, such as `dev` and `Validation`.
std::optional<Split> parseSplit(std::string_view name);

/// 80% train, 10% val, 10% test, from the folded text or group name alone: equal ones stay together, in
/// whichever import they arrive.
Split drawSplit(std::string_view textOrGroup);

/// A fold below `folds`, with equal texts together, and independent of drawSplit.
int drawFold(std::string_view text, int folds);

}  // namespace taxo
