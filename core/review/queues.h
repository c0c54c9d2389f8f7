#pragma once

#include <array>

#include "core/base/progress.h"
#include "core/review/item.h"

namespace taxo {

enum class QueueKind { Suspects, Conflicts, Leaks, Disagreements, Unlabelled, Displaced, Flagged };

/// In the order of QueueKind.
inline constexpr std::array<std::string_view, 7> kQueueNames{
    "suspects", "conflicts", "leaks", "disagreements", "unlabelled", "displaced", "flagged"};

/// Suggestions come from the current run's stored predictions, where a queue has none of its own.
/// A queue may leave out what keepMostUrgent(most) would, to save memory.
ReviewQueue makeQueue(const Project& project, QueueKind kind, const Progress& progress = ignoreProgress,
                      std::size_t most = SIZE_MAX);

}  // namespace taxo
