#include "core/similar/spelling.h"

#include <algorithm>
#include <cmath>

#include "core/base/hash.h"
#include "core/base/text.h"

namespace taxo {

Spelling spellingOf(std::string_view text) {
    Spelling spelling;
    for (const Token& token : tokenize(text)) {
        std::uint32_t window = ' ';
        for (const char byte : token.text + ' ') {
            window = (window << 8 | static_cast<unsigned char>(byte)) & 0xFFFFFF;
            if (window > 0xFFFF) spelling.push_back(static_cast<std::uint32_t>(mixBits(window)));
        }
    }
    std::ranges::sort(spelling);
    spelling.erase(std::unique(spelling.begin(), spelling.end()), spelling.end());
    return spelling;
}

float likeness(const Spelling& a, const Spelling& b) {
    int shared = 0;
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        const std::uint32_t x = *left, y = *right;
        shared += x == y;
        left += x <= y;
        right += y <= x;
    }
    return shared == 0 ? 0 : static_cast<float>(shared / std::sqrt(static_cast<double>(a.size() * b.size())));
}

std::string_view stemOf(std::string_view word) {
    constexpr int kStemLetters = 5;
    if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
    int letters = 0;
    for (std::size_t end = 0; end < word.size(); ++end)
        if ((word[end] & 0xC0) != 0x80 && ++letters > kStemLetters) return word.substr(0, end);
    return word;
}

std::set<std::string> stemsOf(std::string_view text) {
    std::set<std::string> stems;
    for (const Token& token : tokenize(text)) stems.emplace(stemOf(token.text));
    return stems;
}

}  // namespace taxo
