#pragma once

#include "core/base/progress.h"
#include "core/review/item.h"

namespace taxo {

struct Duplicates {
    /// Texts whose equal or nearly equal twins have other labels. Where most twins agree, only the rest.
    ReviewQueue conflicts;
    /// Test texts with a twin that models train on, which flatters the test scores.
    ReviewQueue leaks;
};

Duplicates findDuplicates(const Project& project, const Progress& progress = ignoreProgress);

}  // namespace taxo
