#pragma once

#include <map>

#include "core/store/project.h"

namespace taxo {

/// Each metadata column with its most frequent values, from a sample that is spread over the documents.
std::map<std::string, std::vector<std::string>> commonMetadata(const Project& project,
                                                               std::size_t valuesEach);

}  // namespace taxo
