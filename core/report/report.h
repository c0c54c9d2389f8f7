#pragma once

#include "core/evaluation/held_out.h"

namespace taxo {

struct ReportOptions {
    Weighting weighting = Weighting::Texts;
    bool withTexts = true;  ///< A few texts of each loss.
};

/// One HTML file that is whole by itself.
void writeReport(const Project& project, const HeldOut& cases, const Path& file,
                 const ReportOptions& options = {}, const Progress& progress = ignoreProgress);

}  // namespace taxo
