#pragma once

#include "core/editing/labels.h"

namespace taxo {

/// Gives documents the labels that a file has for their ids, as one step of history. An unknown id or label,
/// or an id with two answers, fails the whole file. Returns how many documents changed.
std::int64_t relabelFromFile(Project& project, const Path& file, std::string_view why);

struct MergeCounts {
    std::vector<std::string> labellers;
    std::int64_t opinions = 0;
    std::int64_t differing = 0;
    std::int64_t unknownIds = 0;
    std::vector<std::string> problems;  ///< One for each opinion with a label that isn't in the taxonomy.

    std::string summary() const;
};

/// Takes in other people's labels as opinions. Each of `columns` is one person's. Without any, those are the
/// columns named like `labeller2` or `annotator_b`; else the file is one person's, who is `labeller` or goes
/// by the file's name.
MergeCounts mergeLabelFile(Project& project, const Path& file, std::vector<std::string> columns = {},
                           const std::string& labeller = {});

}  // namespace taxo
