#include "core/similar/twins.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/similar/spelling.h"

namespace taxo {
namespace {

constexpr float kTwinLikeness = 0.9F;
// MinHash: a pair at that likeness shares one of these bands 99 times in 100.
constexpr int kBands = 10;
constexpr int kHashesPerBand = 5;

using Signature = std::array<std::uint32_t, kBands>;

Signature signatureOf(std::string_view text) {
    const Spelling spelling = spellingOf(text);
    Signature signature{};
    for (int band = 0; band < kBands; ++band) {
        std::uint64_t key = spelling.empty() ? stableHash(folded(text)) : 0;
        for (int hash = 0; hash < kHashesPerBand; ++hash) {
            const auto multiplier = static_cast<std::uint32_t>(mixBits(band * kHashesPerBand + hash + 1) | 1);
            std::uint32_t least = UINT32_MAX;
            for (const std::uint32_t trigram : spelling) least = std::min(least, trigram * multiplier);
            key = mixBits(key + least);
        }
        signature[band] = static_cast<std::uint32_t>(key);
    }
    return signature;
}

}  // namespace

std::vector<std::vector<std::uint32_t>> groupTwins(std::span<const std::string> texts) {
    std::vector<Signature> signatures(texts.size());
    parallelFor(texts.size(), [&](std::size_t text, int) { signatures[text] = signatureOf(texts[text]); });

    // A text joins a group only if it is like the group's leader, so groups can't drift along a chain.
    std::vector<std::uint32_t> leaders(texts.size());
    std::iota(leaders.begin(), leaders.end(), 0);
    std::vector<bool> grouped(texts.size());
    const auto join = [&](std::uint32_t text, std::uint32_t leader) {
        const bool twins = texts[text] == texts[leader] ||
                           likeness(spellingOf(texts[text]), spellingOf(texts[leader])) >= kTwinLikeness;
        if (!twins) return;
        leaders[text] = leader;
        grouped[text] = grouped[leader] = true;
    };
    // The first pass is by the whole text, so that equal ones meet whatever lies between them.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys(texts.size());
    for (int band = -1; band < kBands; ++band) {
        for (std::uint32_t text = 0; text < texts.size(); ++text)
            keys[text] = {band < 0 ? stableHash(folded(texts[text])) : signatures[text][band], text};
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
    for (std::uint32_t text = 0; text < texts.size(); ++text)
        if (grouped[text]) byLeader[leaders[text]].push_back(text);
    std::vector<std::vector<std::uint32_t>> groups;
    groups.reserve(byLeader.size());
    for (auto& [leader, members] : byLeader) groups.push_back(std::move(members));
    return groups;
}

}  // namespace taxo
