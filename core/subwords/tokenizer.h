#pragma once

#include "core/subwords/stages.h"

namespace taxo::subwords {

/// Cuts text into a pretrained model's subwords, as its tokenizer.json says. Any thread may use it.
class Tokenizer {
public:
    /// `origin` names the file in errors.
    Tokenizer(std::string_view json, std::string_view origin);

    /// With the marks that the model wants around a text, and at most `maxTokens` in all.
    std::vector<Subword> cut(std::string_view text, std::size_t maxTokens) const;

private:
    /// A token that is matched whole, before the text is split.
    struct AddedToken {
        std::u32string codes;
        std::int32_t id;
        bool takesSpaceBefore;
        bool takesSpaceAfter;
    };

    void readAddedTokens(const Json& entries);
    void readMarks(const Json& processor);
    static void aroundAdded(const std::vector<AddedToken>& tokens, Word text, std::vector<Subword>& result,
                            const std::function<void(Word)>& between);

    Normaliser normalise_;
    Splitter split_;
    Cutter cutWord_;
    std::vector<AddedToken> addedRaw_;
    std::vector<AddedToken> addedNormalised_;
    std::vector<Subword> opening_;
    std::vector<Subword> closing_;
};

}  // namespace taxo::subwords
