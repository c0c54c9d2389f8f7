#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace taxo {

struct Neighbour {
    std::uint32_t text = 0;
    float similarity = 0;
};

/// Keeps the `count` most similar, in that order.
void keepNearest(std::vector<Neighbour>& neighbours, std::size_t count);

/// Finds the nearest of many texts by the TF-IDF cosine of their words and stems. A search reads a bounded
/// number of entries, from the rarest word on, so searching for every text takes linear time.
class WordIndex {
public:
    explicit WordIndex(std::span<const std::string> texts);

    std::vector<Neighbour> nearest(std::string_view text, std::size_t count) const;

private:
    std::vector<std::pair<const std::vector<Neighbour>*, float>> weigh(std::string_view text) const;
    float rarity(const std::vector<Neighbour>& texts) const;

    std::size_t size_;
    std::unordered_map<std::uint64_t, std::vector<Neighbour>> textsOfTerm_;
};

}  // namespace taxo
