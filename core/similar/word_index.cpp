#include "core/similar/word_index.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/similar/spelling.h"

namespace taxo {
namespace {

constexpr std::size_t kMaxTokens = 200;
constexpr std::size_t kEntriesPerSearch = 3000;

std::vector<std::uint64_t> termsOf(std::string_view text) {
    std::vector<std::uint64_t> terms;
    for (const Token& token : tokenize(text, kMaxTokens))
        terms.insert(terms.end(), {stableHash(token.text), ~stableHash(stemOf(token.text))});
    std::ranges::sort(terms);
    terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
    return terms;
}

}  // namespace

void keepNearest(std::vector<Neighbour>& neighbours, std::size_t count) {
    const auto end = neighbours.begin() + static_cast<std::ptrdiff_t>(std::min(count, neighbours.size()));
    std::partial_sort(neighbours.begin(), end, neighbours.end(), [](const Neighbour& a, const Neighbour& b) {
        return a.similarity != b.similarity ? a.similarity > b.similarity : a.text < b.text;
    });
    neighbours.erase(end, neighbours.end());
}

WordIndex::WordIndex(std::span<const std::string> texts) : size_(texts.size()) {
    for (std::uint32_t text = 0; text < texts.size(); ++text)
        for (const std::uint64_t term : termsOf(texts[text])) textsOfTerm_[term].push_back({text});
    std::vector<float> squaredLengths(size_);
    for (auto& [term, entries] : textsOfTerm_) {
        const float weight = rarity(entries);
        for (Neighbour& entry : entries) {
            entry.similarity = weight;
            squaredLengths[entry.text] += weight * weight;
        }
    }
    for (auto& [term, entries] : textsOfTerm_)
        for (Neighbour& entry : entries) entry.similarity /= std::sqrt(squaredLengths[entry.text]);
}

float WordIndex::rarity(const std::vector<Neighbour>& texts) const {
    return std::log(1 + static_cast<float>(size_) / static_cast<float>(texts.size()));
}

std::vector<std::pair<const std::vector<Neighbour>*, float>> WordIndex::weigh(std::string_view text) const {
    std::vector<std::pair<const std::vector<Neighbour>*, float>> terms;
    float squaredLength = 0;
    for (const std::uint64_t term : termsOf(text)) {
        const auto found = textsOfTerm_.find(term);
        if (found == textsOfTerm_.end()) continue;
        terms.emplace_back(&found->second, rarity(found->second));
        squaredLength += terms.back().second * terms.back().second;
    }
    for (auto& term : terms) term.second /= std::sqrt(squaredLength);
    std::ranges::stable_sort(terms, {}, [](const auto& term) { return term.first->size(); });
    return terms;
}

std::vector<Neighbour> WordIndex::nearest(std::string_view text, std::size_t count) const {
    thread_local std::vector<float> sums;
    if (sums.size() < size_) sums.resize(size_);
    std::vector<Neighbour> found;
    std::size_t budget = kEntriesPerSearch;
    for (const auto& [entries, weight] : weigh(text)) {
        const auto read = std::span(*entries).first(std::min(budget, entries->size()));
        budget -= read.size();
        for (const Neighbour& entry : read) {
            if (sums[entry.text] == 0) found.push_back({entry.text});
            sums[entry.text] += weight * entry.similarity;
        }
    }
    for (Neighbour& neighbour : found) neighbour.similarity = std::exchange(sums[neighbour.text], 0.0F);
    keepNearest(found, count);
    return found;
}

}  // namespace taxo
