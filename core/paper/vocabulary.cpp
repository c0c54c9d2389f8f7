#include "core/paper/vocabulary.h"

#include <nlohmann/json.hpp>

#include "core/base/parallel.h"

namespace taxo::paper {
namespace {

constexpr std::string_view kUnknown = "<OOV>";
constexpr std::string_view kPadding = "<PADDING>";

std::vector<Token> splitAtSpaces(std::string_view text, std::size_t maxTokens) {
    constexpr std::string_view kSpaces = " \t\r\n";
    std::vector<Token> tokens;
    for (std::size_t begin = text.find_first_not_of(kSpaces);
         begin < text.size() && tokens.size() < maxTokens;) {
        const std::size_t end = std::min(text.find_first_of(kSpaces, begin), text.size());
        tokens.push_back({folded(text.substr(begin, end - begin)), static_cast<std::uint32_t>(begin),
                          static_cast<std::uint32_t>(end)});
        begin = text.find_first_not_of(kSpaces, end);
    }
    return tokens;
}

}  // namespace

Vocabulary::Vocabulary(std::vector<std::string> words, int maxTokens, bool released)
    : words_(std::move(words)), maxTokens_(maxTokens), released_(released) {
    const auto rowOf = [&](std::string_view word) {
        return static_cast<int>(std::ranges::find(words_, word) - words_.begin());
    };
    unknown_ = rowOf(kUnknown);
    if (unknown_ == std::ssize(words_)) fail("The model's vocabulary lacks the line for {}.", kUnknown);
    placeholder_ = rowOf(kPadding) < std::ssize(words_) ? rowOf(kPadding) : unknown_;
    for (int id = 0; id < std::ssize(words_); ++id) {
        // The release looks words up in lower case, so it never reaches those with a capital.
        if (std::ranges::any_of(words_[id], [](char c) { return c >= 'A' && c <= 'Z'; })) continue;
        ids_.emplace(released ? folded(words_[id]) : words_[id], id);
    }
}

Vocabulary Vocabulary::of(std::span<const Example> examples, const PaperSettings& settings) {
    std::unordered_map<std::string, std::int64_t> counts;
    for (const Example& example : examples)
        for (Token& token : tokenize(example.text, settings.maxTokens)) ++counts[std::move(token.text)];
    std::vector<std::pair<std::int64_t, std::string>> ranked;
    ranked.reserve(counts.size());
    for (const auto& [word, count] : counts) ranked.emplace_back(-count, word);
    std::ranges::sort(ranked);
    std::vector<std::string> words{std::string(kUnknown)};
    for (auto& [count, word] : ranked | std::views::take(settings.maxWords)) words.push_back(std::move(word));
    return {std::move(words), settings.maxTokens, false};
}

Vocabulary Vocabulary::released(std::vector<std::string> words, int maxTokens) {
    return {std::move(words), maxTokens, true};
}

Vocabulary Vocabulary::load(const TensorFile& file, int maxTokens) {
    const Json stored = Json::parse(file.tensor("vocabulary").bytes);
    return {stored.at("words").get<std::vector<std::string>>(), maxTokens, stored.at("released").get<bool>()};
}

void Vocabulary::save(TensorFile& file) const {
    const auto bytes = std::make_shared<std::string>(toLine({{"words", words_}, {"released", released_}}));
    file.add("vocabulary", {"U8", {std::ssize(*bytes)}, *bytes}, bytes);
}

std::vector<Token> Vocabulary::tokens(std::string_view text) const {
    return released_ ? splitAtSpaces(text, maxTokens_) : tokenize(text, maxTokens_);
}

WordIds Vocabulary::ids(std::span<const Token> tokens) const {
    if (tokens.empty()) return {placeholder_};
    WordIds result;
    result.reserve(tokens.size());
    for (const Token& token : tokens) result.push_back(find(token.text).value_or(unknown_));
    return result;
}

std::vector<WordIds> Vocabulary::encode(std::span<const std::string> texts) const {
    std::vector<WordIds> result(texts.size());
    parallelFor(texts.size(), [&](std::size_t i, int /*thread*/) { result[i] = ids(tokens(texts[i])); });
    return result;
}

std::optional<int> Vocabulary::find(const std::string& word) const {
    const auto found = ids_.find(word);
    return found == ids_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace taxo::paper
