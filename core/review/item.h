#pragma once

#include "core/editing/labels.h"

#include <algorithm>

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
template <class Item>
double urgency(const Item& item, Ranking ranking) {
    return ranking == Ranking::Traffic ? item.score * item.traffic : item.score;
}

/// The most urgent first.
void rank(ReviewQueue& queue, Ranking ranking);

/// Keeps the items that are among the first `most` in either ranking, in their order.
template <class Item>
void keepMostUrgent(std::vector<Item>& items, std::size_t most) {
    if (items.size() <= most) return;
    std::vector<bool> kept(items.size());
    std::vector<std::pair<double, std::size_t>> ranked(items.size());
    for (const Ranking ranking : {Ranking::Score, Ranking::Traffic}) {
        for (std::size_t index = 0; index < items.size(); ++index)
            ranked[index] = {-urgency(items[index], ranking), index};
        std::ranges::nth_element(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(most));
        for (std::size_t place = 0; place < most; ++place) kept[ranked[place].second] = true;
    }
    std::vector<Item> urgent;
    for (std::size_t index = 0; index < items.size(); ++index)
        if (kept[index]) urgent.push_back(std::move(items[index]));
    items = std::move(urgent);
}

/// For the worker's messages.
void to_json(Json& json, const ReviewItem& item);
void from_json(const Json& json, ReviewItem& item);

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
