#include "core/engine/prediction_lines.h"

#include <charconv>
#include <nlohmann/json.hpp>

namespace taxo::engine {
namespace {

constexpr std::size_t kAlwaysShown = 5;
constexpr float kWorthShowing = 0.01F;

void appendQuoted(std::string& out, std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }))
        out.append(1, '"').append(text).append(1, '"');
    else
        out += toLine(text);
}

void appendNumber(std::string& out, float value) {
    std::array<char, 32> digits{};
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

}  // namespace

PredictionLines::PredictionLines(const Labelling& labelling) : labelling_(labelling) {
    const Taxonomy& taxonomy = labelling.labeller.taxonomy();
    quotedPaths_.resize(taxonomy.size());
    for (NodeIndex node = 0; node < taxonomy.size(); ++node)
        appendQuoted(quotedPaths_[node], taxonomy.path(node));
}

void PredictionLines::append(std::string& out, std::string_view id, std::string_view text,
                             Scores scores) const {
    Prediction prediction = labelling_.labeller.label(std::move(scores));
    const NodeSet* pinned = labelling_.pins.find(text);
    const NodeSet& labels = pinned ? *pinned : prediction.labels;
    out += R"({"id":)";
    appendQuoted(out, id);
    out += R"(,"labels":[)";
    for (std::size_t i = 0; i < labels.size(); ++i) out.append(i > 0, ',').append(quotedPaths_[labels[i]]);
    out += R"(],"scores":{)";
    std::ranges::sort(prediction.scores, [](const Score& a, const Score& b) {
        return std::tie(b.probability, a.node) < std::tie(a.probability, b.node);
    });
    std::size_t shown = 0;
    for (const auto [node, probability] : prediction.scores) {
        if (shown >= kAlwaysShown && probability < kWorthShowing && !std::ranges::binary_search(labels, node))
            continue;
        out.append(shown++ > 0, ',').append(quotedPaths_[node]).append(1, ':');
        appendNumber(out, probability);
    }
    out += pinned ? "},\"pinned\":true}\n" : "}}\n";
}

}  // namespace taxo::engine
