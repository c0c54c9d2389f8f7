#pragma once

#include <unordered_map>

#include "core/classifier/classifier.h"

namespace taxo::paper {

using WordIds = std::vector<int>;

/// Turns texts into rows of the word table.
class Vocabulary {
public:
    /// The commonest words of the texts, with the unknown word as row 0.
    static Vocabulary of(std::span<const Example> examples, const PaperSettings& settings);
    /// The authors' release takes texts that are split already, so this one splits only at spaces.
    static Vocabulary released(std::vector<std::string> words, int maxTokens);
    static Vocabulary load(const TensorFile& file, int maxTokens);
    void save(TensorFile& file) const;

    std::vector<Token> tokens(std::string_view text) const;
    /// An empty text gets one placeholder.
    WordIds ids(std::span<const Token> tokens) const;
    std::vector<WordIds> encode(std::span<const std::string> texts) const;

    std::optional<int> find(const std::string& word) const;
    const std::vector<std::string>& words() const { return words_; }
    int unknown() const { return unknown_; }
    bool isReleased() const { return released_; }

private:
    Vocabulary(std::vector<std::string> words, int maxTokens, bool released);

    std::vector<std::string> words_;
    std::unordered_map<std::string, int> ids_;
    int maxTokens_;
    bool released_;
    int unknown_ = 0;
    int placeholder_ = 0;
};

}  // namespace taxo::paper
