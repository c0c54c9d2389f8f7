#include "core/paper/word_vectors.h"

#include <charconv>

namespace taxo::paper {
namespace {

/// The numbers up to the first field that isn't one.
std::vector<float> leadingNumbers(std::string_view fields) {
    std::vector<float> numbers;
    for (const char* next = fields.begin(); next != fields.end() && (*next == ' ' || *next == '\t');) {
        double value = 0;
        const auto [end, error] = std::from_chars(next + 1, fields.end(), value);
        if (error != std::errc() || !std::isfinite(value)) break;
        numbers.push_back(static_cast<float>(value));
        next = end;
    }
    return numbers;
}

}  // namespace

WordVectors readWordVectors(const Path& file, const Vocabulary& vocabulary) {
    WordVectors vectors;
    std::ifstream in = openForReading(file);
    std::string line;
    for (std::int64_t number = 1; std::getline(in, line); ++number) {
        const std::size_t wordEnd = line.find_first_of(" \t");
        if (wordEnd == std::string::npos) continue;
        const auto id = vocabulary.find(folded(std::string_view(line).substr(0, wordEnd)));
        const bool wanted = id && !vectors.byId.contains(*id);
        if (!wanted && vectors.width > 0) continue;
        std::vector<float> values = leadingNumbers(std::string_view(line).substr(wordEnd));
        if (number == 1 && values.size() == 1) continue;  // word2vec's count and width
        if (vectors.width == 0)
            vectors.width = static_cast<int>(values.size());
        else if (values.empty())
            continue;  // GloVe has a few words with a space in them
        if (values.empty() || std::ssize(values) != vectors.width)
            fail(
                "{}, line {}: this has {} numbers after its word{}. Name a GloVe or word2vec file in text "
                "form.",
                file.string(), number, values.size(),
                vectors.width > 0 ? phrase(", and earlier lines have {}", vectors.width) : "");
        if (wanted) vectors.byId[*id] = std::move(values);
    }
    if (vectors.byId.empty())
        fail("{}: this has a vector for none of the training texts' words. Check the file's language.",
             file.string());
    return vectors;
}

}  // namespace taxo::paper
