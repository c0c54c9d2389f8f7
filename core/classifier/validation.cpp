#include "core/classifier/validation.h"

#include "core/taxonomy/priors.h"

namespace taxo {

Metrics validationMetrics(const Taxonomy& taxonomy, std::span<const Example> examples,
                          std::span<const Scores> scores, const DecisionRule& rule) {
    MetricsCounter counter(taxonomy);
    for (std::size_t i = 0; i < examples.size(); ++i)
        counter.add(examples[i].labels, decode(taxonomy, scores[i], rule));
    return counter.metrics();
}

std::vector<std::string> textsOf(std::span<const Example> examples) {
    std::vector<std::string> texts;
    texts.reserve(examples.size());
    for (const Example& example : examples) texts.push_back(example.text);
    return texts;
}

std::vector<float> priorsOf(const Taxonomy& taxonomy, std::span<const Example> examples) {
    NodeCounts counts(taxonomy);
    for (const Example& example : examples) counts.add(taxonomy, example.labels);
    return priors(taxonomy, counts);
}

}  // namespace taxo
