#pragma once

#include <span>

#include "core/store/database.h"

namespace taxo {

/// Entry n takes a project from format version n to n + 1. A released entry never changes.
std::span<const char* const> projectMigrations();

/// Brings the file to the last version, after copying it to `NAME.v<version>.backup`. A file that isn't a
/// project, or comes from a later version, is refused untouched. An empty one is a project if `mayBeNew`.
void upgradeSchema(Database& database, bool mayBeNew,
                   std::span<const char* const> migrations = projectMigrations());

}  // namespace taxo
