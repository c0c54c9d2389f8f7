#pragma once

#include <map>

#include "core/listing/filter.h"

namespace taxo {

/// The filters that are kept in the project, by name.
std::map<std::string, DocumentFilter> savedFilters(const Project& project);
/// Replaces one of the same name. A saved filter follows the current run.
void saveFilter(Project& project, const std::string& name, DocumentFilter filter);
void forgetFilter(Project& project, const std::string& name);

}  // namespace taxo
