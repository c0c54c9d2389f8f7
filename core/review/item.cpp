#include "core/review/item.h"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/store/documents.h"

namespace taxo {

std::string_view findingName(Finding finding) {
    constexpr std::array<std::string_view, 11> kNames{
        "sound",        "wrong path", "missing path", "too shallow", "conflict", "leak",
        "disagreement", "unlabelled", "displaced",    "flagged",     "candidate"};
    return kNames.at(number(finding));
}

ReviewItem itemOf(const Document& document, Finding finding, float score) {
    return {document.id, document.weight, document.annotation.labels, document.annotation.labels, finding,
            score};
}

void rank(ReviewQueue& queue, Ranking ranking) {
    std::ranges::stable_sort(queue, std::greater(),
                             [&](const ReviewItem& item) { return urgency(item, ranking); });
}

void to_json(Json& json, const ReviewItem& item) {
    const auto ids = [](const Labels& labels) { return labels ? Json(*labels) : Json(); };
    json = {{"document", item.document},
            {"weight", item.traffic},
            {"labels", ids(item.labels)},
            {"suggested", ids(item.suggested)},
            {"finding", item.finding},
            {"score", item.score},
            {"reason", item.reason},
            {"from", item.from},
            {"to", item.to},
            {"alternatives", item.alternatives}};
}

void from_json(const Json& json, ReviewItem& item) {
    const auto labels = [](const Json& ids) {
        return ids.is_null() ? Labels() : ids.get<std::vector<NodeId>>();
    };
    item = {
        json.at("document"), json.at("weight"),      labels(json.at("labels")), labels(json.at("suggested")),
        json.at("finding"),  json.at("score"),       json.at("reason"),         json.at("from"),
        json.at("to"),       json.at("alternatives")};
}

bool stillWaits(const ReviewItem& item, const Annotation& today) {
    if (item.finding == Finding::Flagged) return today.flagged;
    if (item.finding == Finding::Displaced) return today.displaced;
    return today.labels == item.labels && (!today.reviewed || item.finding == Finding::Candidate);
}

std::int64_t acceptAll(Project& project, std::span<const ReviewItem> items, std::string_view why) {
    Edit edit(project, why);
    std::int64_t changed = 0;
    for (const ReviewItem& item : items) {
        Annotation annotation = readDocument(project, item.document, Detail::WithoutText).annotation;
        if (!stillWaits(item, annotation) || annotation.labels != item.labels) continue;
        decide(annotation, item.suggested);
        if (item.finding == Finding::Flagged) annotation.flagged = false;
        changed += edit.annotate(item.document, std::move(annotation));
    }
    edit.commit();
    return changed;
}

std::vector<Pattern> patternsOf(const ReviewQueue& queue) {
    std::map<std::pair<NodeId, NodeId>, std::size_t> places;
    std::vector<Pattern> patterns;
    for (std::size_t index = 0; index < queue.size(); ++index) {
        const ReviewItem& item = queue[index];
        if (item.from == item.to) continue;
        const auto [place, isNew] = places.try_emplace({item.from, item.to}, patterns.size());
        if (isNew) patterns.push_back({item.from, item.to});
        patterns[place->second].items.push_back(index);
    }
    std::erase_if(patterns, [](const Pattern& pattern) { return pattern.items.size() < 2; });
    std::ranges::stable_sort(patterns, std::greater(),
                             [](const Pattern& pattern) { return pattern.items.size(); });
    return patterns;
}

}  // namespace taxo
