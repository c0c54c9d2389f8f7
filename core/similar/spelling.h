#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace taxo {

/// The hashes of a text's character trigrams, word by word: ascending, without repeats. Letter case,
/// punctuation and word order leave it the same.
using Spelling = std::vector<std::uint32_t>;

Spelling spellingOf(std::string_view text);

/// The cosine of two spellings: 0 for nothing in common, 1 for the same.
float likeness(const Spelling& a, const Spelling& b);

/// The first letters of a folded word, which its plural and most of its typos share.
std::string_view stemOf(std::string_view word);

std::set<std::string> stemsOf(std::string_view text);

}  // namespace taxo
