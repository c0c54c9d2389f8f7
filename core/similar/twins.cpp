#include "core/similar/twins.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/similar/spelling.h"

namespace taxo {
namespace {

constexpr float kTwinLikeness = 0.9F;
// Twins differ in 9 of their 50 hashes at most on average, give or take 3.
constexpr int kMostUnlikeHashes = 16;

}  // namespace

TwinFinder::Signature::Signature(std::string_view text) : whole(stableHash(folded(text))) {
    const Spelling spelling = spellingOf(text);
    for (int hash = 0; hash < kHashes; ++hash) {
        const auto multiplier = static_cast<std::uint32_t>(mixBits(hash + 1) | 1);
        std::uint32_t least = UINT32_MAX;
        for (const std::uint32_t trigram : spelling) least = std::min(least, trigram * multiplier);
        hashes[hash] = static_cast<std::uint8_t>(mixBits(spelling.empty() ? whole + hash : least));
    }
}

std::uint64_t TwinFinder::Signature::key(int band) const {
    if (band < 0) return whole;
    std::uint64_t key = 0;
    for (int hash = band * kHashesPerBand; hash < (band + 1) * kHashesPerBand; ++hash)
        key = key << 8 | hashes[hash];
    return key;
}

bool TwinFinder::Signature::mayBeTwinOf(const Signature& other) const {
    int unlike = 0;
    for (int hash = 0; hash < kHashes; ++hash) unlike += hashes[hash] != other.hashes[hash];
    return unlike <= kMostUnlikeHashes;
}

void TwinFinder::add(std::span<const std::string> texts) {
    const std::size_t first = signatures_.size();
    signatures_.resize(first + texts.size(), Signature());
    parallelFor(texts.size(),
                [&](std::size_t text, int) { signatures_[first + text] = Signature(texts[text]); });
}

std::vector<std::vector<std::uint32_t>> TwinFinder::groups(const TextOf& textOf,
                                                           const Progress& progress) const {
    // A text joins a group only if it is like the group's leader, so groups can't drift along a chain.
    std::vector<std::uint32_t> leaders(signatures_.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    std::vector<bool> grouped(leaders.size());
    // Like texts meet in band after band, and reading them is the costly part.
    std::vector<std::uint32_t> lastCompared = leaders;
    const auto spelledAlike = [&](std::uint32_t text, std::uint32_t leader) {
        return std::exchange(lastCompared[text], leader) != leader &&
               likeness(spellingOf(textOf(text)), spellingOf(textOf(leader))) >= kTwinLikeness;
    };
    const auto join = [&](std::uint32_t text, std::uint32_t leader) {
        const Signature &own = signatures_[text], &other = signatures_[leader];
        if (own.whole != other.whole && !(own.mayBeTwinOf(other) && spelledAlike(text, leader))) return;
        leaders[text] = leader;
        grouped[text] = grouped[leader] = true;
    };

    // The first pass is by the whole text, so that equal ones meet whatever lies between them.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys(leaders.size());
    for (int band = -1; band < kBands; ++band) {
        progress(phrase("Finding equal texts"), (band + 1.0) / (kBands + 1));
        for (std::uint32_t text = 0; text < keys.size(); ++text)
            keys[text] = {signatures_[text].key(band), text};
        std::ranges::sort(keys);
        for (std::size_t i = 1; i < keys.size(); ++i) {
            if (keys[i].first != keys[i - 1].first) continue;
            const std::uint32_t a = keys[i - 1].second, b = keys[i].second;
            if (!grouped[b])
                join(b, leaders[a]);
            else if (!grouped[a])
                join(a, leaders[b]);
        }
    }

    std::map<std::uint32_t, std::vector<std::uint32_t>> byLeader;
    for (std::uint32_t text = 0; text < leaders.size(); ++text)
        if (grouped[text]) byLeader[leaders[text]].push_back(text);
    std::vector<std::vector<std::uint32_t>> groups;
    groups.reserve(byLeader.size());
    for (auto& [leader, members] : byLeader) groups.push_back(std::move(members));
    return groups;
}

}  // namespace taxo
