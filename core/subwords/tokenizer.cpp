#include "core/subwords/tokenizer.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/base/error.h"

namespace taxo::subwords {

/// Far more than real text takes. It spares a very long text from being normalised to its end.
constexpr std::size_t kBytesPerToken = 64;

Tokenizer::Tokenizer(std::string_view json, std::string_view origin) {
    try {
        const Json file = Json::parse(json);
        normalise_ = makeNormaliser(file.at("normalizer"));
        split_ = makeSplitter(file.at("pre_tokenizer"));
        cutWord_ = makeCutter(file.at("model"));
        readAddedTokens(file.at("added_tokens"));
        readMarks(file.at("post_processor"));
        if (opening_.empty() && closing_.empty()) fail("it puts no marks around a text");
    } catch (const Error& unknown) {
        fail("{}: this tokenizer isn't supported: {}. Choose another encoder.", origin, unknown.what());
    } catch (const std::exception&) {
        fail("{}: this is not a tokenizer, or it is cut short. Download it again.", origin);
    }
}

void Tokenizer::readAddedTokens(const Json& entries) {
    for (const Json& entry : entries) {
        const bool normalised = entry.value("normalized", false);
        const Letters letters = lettersOf(entry.at("content").get<std::string>());
        AddedToken token{codesOf(normalised ? normalise_(letters) : letters), entry.at("id"),
                         entry.value("lstrip", false), entry.value("rstrip", false)};
        if (!token.codes.empty()) (normalised ? addedNormalised_ : addedRaw_).push_back(std::move(token));
    }
    for (auto* tokens : {&addedRaw_, &addedNormalised_})
        std::ranges::sort(*tokens, std::greater(),
                          [](const AddedToken& token) { return token.codes.size(); });
}

void Tokenizer::readMarks(const Json& processor) {
    const std::string type = processor.is_null() ? "" : processor.at("type").get<std::string>();
    if (type == "BertProcessing" || type == "RobertaProcessing") {
        opening_.push_back({processor.at("cls").at(1)});
        closing_.push_back({processor.at("sep").at(1)});
    } else if (type == "TemplateProcessing") {
        auto* marks = &opening_;
        for (const Json& item : processor.at("single")) {
            if (item.contains("Sequence")) {
                marks = &closing_;
                continue;
            }
            const auto name = item.at("SpecialToken").at("id").get<std::string>();
            for (const Json& id : processor.at("special_tokens").at(name).at("ids")) marks->push_back({id});
        }
    } else if (type == "Sequence") {
        for (const Json& step : processor.at("processors")) readMarks(step);
    }
}

void Tokenizer::aroundAdded(const std::vector<AddedToken>& tokens, Word text, std::vector<Subword>& result,
                            const std::function<void(Word)>& between) {
    const std::u32string codes = codesOf(text);
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto token = std::ranges::find_if(tokens, [&](const AddedToken& added) {
            return added.codes[0] == codes[at] && codes.compare(at, added.codes.size(), added.codes) == 0;
        });
        if (token == tokens.end()) continue;
        std::size_t end = at + token->codes.size();
        while (token->takesSpaceBefore && at > start && isSpace(codes[at - 1])) --at;
        while (token->takesSpaceAfter && end < text.size() && isSpace(codes[end])) ++end;
        between(text.subspan(start, at - start));
        result.push_back(subwordOf(token->id, text.subspan(at, end - at)));
        start = end;
        at = end - 1;
    }
    between(text.subspan(start));
}

std::vector<Subword> Tokenizer::cut(std::string_view text, std::size_t maxTokens) const {
    std::vector<Subword> result = opening_;
    aroundAdded(addedRaw_, lettersOf(text.substr(0, maxTokens * kBytesPerToken)), result, [&](Word raw) {
        aroundAdded(addedNormalised_, normalise_(raw), result, [&](Word normal) {
            std::vector<Letters> words;
            split_(normal, words);
            for (const Letters& word : words)
                if (result.size() < maxTokens) cutWord_(word, result);
        });
    });
    const std::size_t closingCount = std::min(closing_.size(), maxTokens);
    result.resize(std::min(result.size(), maxTokens - closingCount));
    result.insert(result.end(), closing_.begin(), closing_.begin() + closingCount);
    return result;
}

}  // namespace taxo::subwords
