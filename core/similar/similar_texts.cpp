#include "core/similar/similar_texts.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/text.h"
#include "core/similar/spelling.h"
#include "core/similar/word_index.h"
#include "core/store/search.h"

namespace taxo {
namespace {

constexpr std::size_t kQueryTokens = 60;
/// A very long text has a word of nearly any other, so it is a candidate in every search.
constexpr std::size_t kComparedBytes = 2000;
constexpr std::size_t kCandidates = 200;
constexpr std::size_t kMaxDocumentsRead = 5000;

/// Documents by the share of the text's words that they have, rare words counting more.
std::vector<Neighbour> sharingWords(const Project& project, std::string_view text) {
    std::set<std::string> stems;
    for (const Token& token : tokenize(text, kQueryTokens)) stems.emplace(stemOf(token.text));
    const auto last = project.database().value("SELECT max(id) FROM documents").value_or(0);
    std::vector<float> shared(last + 1);
    float total = 0;
    forEachWord(project, stems, [&](std::span<const DocumentId> documents) {
        if (documents.empty()) return;
        const float rarity = std::log(1 + static_cast<float>(last) / static_cast<float>(documents.size()));
        for (const DocumentId id : documents) shared[number(id)] += rarity * rarity;
        total += rarity * rarity;
    });
    std::vector<Neighbour> found;
    for (std::uint32_t id = 0; id < shared.size(); ++id)
        if (shared[id] > 0) found.push_back({id, shared[id] / total});
    keepNearest(found, kMaxDocumentsRead);
    return found;
}

}  // namespace

std::vector<SimilarText> similarTexts(const Project& project, std::string_view text, std::size_t count,
                                      const std::function<bool(const Document&)>& wanted) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const Spelling spelling = spellingOf(text.substr(0, kComparedBytes));
    std::vector<SimilarText> similar;
    for (const Neighbour& candidate : sharingWords(project, text)) {
        Document document = readDocument(project, DocumentId{candidate.text});
        if (!wanted(document)) continue;
        const float similarity =
            (candidate.similarity + likeness(spelling, spellingOf(document.text.substr(0, kComparedBytes)))) /
            2;
        similar.push_back({std::move(document), similarity});
        if (similar.size() >= std::max(count, kCandidates)) break;
    }
    std::ranges::stable_sort(similar, std::greater(), &SimilarText::similarity);
    similar.resize(std::min(count, similar.size()));
    return similar;
}

std::vector<SimilarText> similarTrainingTexts(const Project& project, std::string_view text,
                                              std::size_t count, std::optional<DocumentId> except) {
    return similarTexts(project, text, count, [&](const Document& document) {
        return document.split == Split::Train && document.annotation.labels && document.id != except;
    });
}

}  // namespace taxo
