#pragma once

#include "core/store/project.h"
#include "core/taxonomy/matching.h"

namespace taxo {

/// How today's tree becomes a new version of it.
struct Migration {
    std::shared_ptr<const Taxonomy> old;
    Taxonomy next;
    NodeMatches matches;
    std::vector<bool> guessed;
    std::vector<std::int64_t> documents;  ///< In each old node's branch.
};

/// Matches by external id, then by path, and guesses the rest. Changes nothing.
Migration planMigration(const Project& project, Taxonomy next);

/// Treats these old nodes as removed, and with them each descendant that matched only by lying under one.
void rejectGuesses(Migration& migration, const std::vector<bool>& rejected);

struct NodeDifference {
    enum class Kind { Added, Renamed, Moved, Merged, Removed };

    Kind kind = Kind::Added;
    std::optional<NodeIndex> old;
    std::optional<NodeIndex> next;
};

std::string_view kindName(NodeDifference::Kind kind);

/// A node that was both renamed and moved is listed twice. One that only goes along with its parent is not
/// listed.
std::vector<NodeDifference> differences(const Migration& migration);

/// One step of history. A label without a home goes to its nearest ancestor that is left. Its document waits
/// for review, as do those whose label follows a guess. Returns how many those are.
std::int64_t applyMigration(Project& project, const Migration& migration, std::string_view why);

}  // namespace taxo
