#pragma once

#include "core/review/contest.h"
#include "core/review/jury.h"

namespace taxo {

/// The ways in which one document's labels may be wrong.
struct Hearing {
    /// For each label, it and the nodes that might be meant instead. kRoot stands for "belongs nowhere".
    std::vector<Contest> labels;
    /// For a few nodes, whether the text has it besides its other labels. The contender that says no has no
    /// signs.
    std::vector<Contest> additions;
    std::vector<std::uint32_t> neighbours;  ///< The most similar other texts.
};

/// One for each text.
std::vector<Hearing> holdHearings(const LabelledTexts& corpus, const Progress& progress);

}  // namespace taxo
