#pragma once

#include "core/editing/labels.h"

namespace taxo {

enum class Finding {
    Sound,
    WrongPath,
    MissingPath,
    TooShallow,
    Conflict,
    Leak,
    Disagreement,
    Unlabelled,
    Displaced,
    Flagged,
    Candidate
};

std::string_view findingName(Finding finding);

/// A document that waits in a queue.
struct ReviewItem {
    DocumentId document{};
    double traffic = 1;
    Labels labels;  ///< As they were when the queue was made.
    Labels suggested;
    Finding finding = Finding::Sound;
    float score = 0;  ///< From 0 to 1: how much it deserves a look.
    std::string reason;
    /// A suspect's pattern: the label that goes, and the one that comes. kRootId is none.
    NodeId from = kRootId;
    NodeId to = kRootId;
    std::vector<NodeId> alternatives;  ///< Likeliest first, where the queue has its own.
};

using ReviewQueue = std::vector<ReviewItem>;

/// An item that suggests no change yet.
ReviewItem itemOf(const Document& document, Finding finding, float score);

enum class Ranking { Score, Traffic };

/// By traffic, the score counts once for each time that the text is asked.
inline double urgency(const ReviewItem& item, Ranking ranking) {
    return ranking == Ranking::Traffic ? item.score * item.traffic : item.score;
}

/// The most urgent first.
void rank(ReviewQueue& queue, Ranking ranking);

/// Whether nobody has settled or changed the document's labels since the queue was made.
bool stillWaits(const ReviewItem& item, const Annotation& today);

/// Gives each document that still waits its suggestion, as one step of history. Returns how many changed.
std::int64_t acceptAll(Project& project, std::span<const ReviewItem> items, std::string_view why);

/// Suspects with the same `from` and `to`, which can be fixed at once.
struct Pattern {
    NodeId from{};
    NodeId to{};
    std::vector<std::size_t> items;
};

/// Those of two or more items, largest first.
std::vector<Pattern> patternsOf(const ReviewQueue& queue);

}  // namespace taxo
