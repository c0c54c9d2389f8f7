#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>
#include <optional>
#include <queue>
#include <unordered_map>

#include "core/base/error.h"
#include "core/subwords/stages.h"

namespace taxo::subwords {
namespace {

class Vocabulary {
public:
    Vocabulary() = default;
    explicit Vocabulary(const Json& ids) {
        for (const auto& [piece, id] : ids.items()) add(piece, id);
    }

    void add(std::string_view piece, std::int32_t id) {
        std::u32string codes = codesOf(piece);
        longest_ = std::max(longest_, codes.size());
        ids_.insert_or_assign(std::move(codes), id);
    }

    std::optional<std::int32_t> find(std::u32string_view piece) const {
        const auto found = ids_.find(piece);
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }

    std::size_t longest() const { return longest_; }

private:
    struct Hash : std::hash<std::u32string_view> {
        using is_transparent = void;
    };

    std::unordered_map<std::u32string, std::int32_t, Hash, std::equal_to<>> ids_;
    std::size_t longest_ = 0;
};

/// Takes the longest known piece each time. A word that can't be covered is unknown as a whole.
class WordPiece {
public:
    explicit WordPiece(const Json& entry)
        : vocabulary_(entry.at("vocab")),
          unknown_(entry.at("vocab").at(entry.at("unk_token").get<std::string>())),
          prefix_(codesOf(entry.value("continuing_subword_prefix", "##"))),
          maxLetters_(entry.value("max_input_chars_per_word", 100)) {}

    void operator()(Word word, std::vector<Subword>& result) const {
        const std::size_t before = result.size();
        if (word.size() <= maxLetters_ && cover(word, result)) return;
        result.resize(before);
        result.push_back(subwordOf(unknown_, word));
    }

private:
    bool cover(Word word, std::vector<Subword>& result) const {
        for (std::u32string_view prefix; !word.empty(); prefix = prefix_) {
            std::size_t length = std::min(word.size(), vocabulary_.longest());
            std::u32string piece = codesOf(word.first(length)).insert(0, prefix);
            std::optional<std::int32_t> id;
            for (; length > 0 && !(id = vocabulary_.find(piece)); --length) piece.pop_back();
            if (!id) return false;
            result.push_back(subwordOf(*id, word.first(length)));
            word = word.subspan(length);
        }
        return true;
    }

    Vocabulary vocabulary_;
    std::int32_t unknown_;
    std::u32string prefix_;
    std::size_t maxLetters_;
};

/// Takes the likeliest pieces. A run of unknown letters is one piece.
class Unigram {
public:
    explicit Unigram(const Json& entry) : unknown_(entry.at("unk_id")) {
        for (const Json& piece : entry.at("vocab")) {
            vocabulary_.add(piece.at(0).get<std::string_view>(), static_cast<std::int32_t>(scores_.size()));
            scores_.push_back(piece.at(1));
            unknownScore_ = std::min(unknownScore_, scores_.back() - kUnknownPenalty);
        }
    }

    void operator()(Word word, std::vector<Subword>& result) const {
        const std::vector<Step> best = bestSteps(codesOf(word));
        const std::size_t before = result.size();
        for (std::size_t end = word.size(); end > 0; end = best[end].from) {
            const Step& step = best[end];
            if (step.id == unknown_ && result.size() > before && result.back().id == unknown_)
                result.back().begin = word[step.from].begin;
            else
                result.push_back(subwordOf(step.id, word.subspan(step.from, end - step.from)));
        }
        std::reverse(result.begin() + before, result.end());
    }

private:
    static constexpr double kUnknownPenalty = 10;

    /// The last piece of the best way to a place in the word.
    struct Step {
        double score = -std::numeric_limits<double>::infinity();
        std::size_t from = 0;
        std::int32_t id = 0;
    };

    std::vector<Step> bestSteps(std::u32string_view word) const {
        std::vector<Step> best(word.size() + 1);
        best[0].score = 0;
        for (std::size_t from = 0; from < word.size(); ++from) {
            for (std::size_t length = 1; length <= std::min(word.size() - from, vocabulary_.longest());
                 ++length) {
                const auto id = vocabulary_.find(word.substr(from, length));
                if (!id && length > 1) continue;
                const double score = best[from].score + (id ? scores_[*id] : unknownScore_);
                if (score > best[from + length].score)
                    best[from + length] = {score, from, id.value_or(unknown_)};
            }
        }
        return best;
    }

    Vocabulary vocabulary_;
    std::vector<double> scores_;
    std::int32_t unknown_;
    double unknownScore_ = 0;
};

/// Joins neighbours in the order of the list of merges.
class BytePairs {
public:
    explicit BytePairs(const Json& entry) : vocabulary_(entry.at("vocab")) {
        for (const char* option : {"continuing_subword_prefix", "end_of_word_suffix", "ignore_merges"})
            if (const Json value = entry.value(option, Json());
                !value.is_null() && value != Json("") && value != false)
                fail("it sets {}", option);
        const Json& ids = entry.at("vocab");
        int rank = 0;
        for (const Json& merge : entry.at("merges")) {
            const auto [left, right] = partsOf(merge);
            merges_[keyOf(ids.at(left), ids.at(right))] = {rank++, ids.at(left + right)};
        }
    }

    void operator()(Word word, std::vector<Subword>& result) const {
        std::vector<Link> chain;
        for (const Letter& letter : word)
            if (const auto id = vocabulary_.find({&letter.code, 1}))
                chain.push_back({subwordOf(*id, {&letter, 1}), int(chain.size()) - 1, int(chain.size()) + 1});
        const auto size = static_cast<int>(chain.size());
        const auto mergeAt = [&](int left) -> const Merge* {
            if (left < 0 || chain[left].next >= size) return nullptr;
            const auto found = merges_.find(keyOf(chain[left].piece.id, chain[chain[left].next].piece.id));
            return found == merges_.end() ? nullptr : &found->second;
        };
        std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> waiting;
        const auto offer = [&](int left) {
            if (const Merge* merge = mergeAt(left)) waiting.emplace(merge->rank, left);
        };
        for (int left = 0; left < size; ++left) offer(left);
        while (!waiting.empty()) {
            const auto [rank, left] = waiting.top();
            waiting.pop();
            const Merge* merge = mergeAt(left);
            if (!merge || merge->rank != rank) continue;
            Link& link = chain[left];
            link.piece = {merge->id, link.piece.begin, chain[link.next].piece.end};
            link.next = std::exchange(chain[link.next].next, size);
            if (link.next < size) chain[link.next].previous = left;
            offer(link.previous);
            offer(left);
        }
        for (int at = 0; at < size; at = chain[at].next) result.push_back(chain[at].piece);
    }

private:
    struct Merge {
        int rank;
        std::int32_t id;
    };
    struct Link {
        Subword piece;
        int previous;
        int next;
    };

    static std::uint64_t keyOf(std::uint32_t left, std::uint32_t right) {
        return std::uint64_t{left} << 32 | right;
    }

    static std::pair<std::string, std::string> partsOf(const Json& merge) {
        if (merge.is_array()) return {merge.at(0), merge.at(1)};
        const auto both = merge.get<std::string>();
        return {both.substr(0, both.find(' ')), both.substr(both.find(' ') + 1)};
    }

    Vocabulary vocabulary_;
    std::unordered_map<std::uint64_t, Merge> merges_;
};

}  // namespace

Cutter makeCutter(const Json& entry) {
    // Older files don't name the type.
    const char* implied = entry.contains("merges")   ? "BPE"
                          : entry.contains("unk_id") ? "Unigram"
                                                     : "WordPiece";
    const std::string type = entry.value("type", implied);
    if (entry.value("byte_fallback", false)) fail("it sets byte_fallback");
    if (type == "WordPiece") return WordPiece(entry);
    if (type == "Unigram") return Unigram(entry);
    if (type == "BPE") return BytePairs(entry);
    fail("its model is {}", type);
}

}  // namespace taxo::subwords
