#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace taxo {

/// Without white space at either end, no-break and other Unicode spaces included.
std::string_view trimmed(std::string_view text);

/// The form in which two spellings count as the same: NFKC, case-folded, trimmed, single spaces.
std::string folded(std::string_view text);

struct Token {
    std::string text;         ///< Folded.
    std::uint32_t begin = 0;  ///< Byte offsets in the original text.
    std::uint32_t end = 0;
};

/// Runs of letters and digits. Each emoji, and each character of a script that is written without spaces,
/// is a token of its own. Stored models depend on this split.
std::vector<Token> tokenize(std::string_view text, std::size_t maxTokens = SIZE_MAX);

/// Whether the text has a character of Chinese, Japanese, Thai or another script without spaces.
bool hasUnspacedScript(std::string_view text);

}  // namespace taxo
