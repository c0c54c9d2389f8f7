#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/base/ids.h"
#include "core/corpus/split.h"

namespace taxo {

/// Seconds since 1970 of a date that starts with its year, or a plain number as it is. Other dates are
/// ambiguous, and give nothing.
std::optional<double> parseMoment(std::string_view date);

/// The oldest 80% train, the next 10% validate and the latest 10% test. Equal moments stay together.
void splitByDate(std::vector<std::pair<double, DocumentId>> documents,
                 const std::function<void(DocumentId, Split)>& assign);

}  // namespace taxo
