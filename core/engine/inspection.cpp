#include <nlohmann/json.hpp>

#include "core/engine/job.h"
#include "core/jobs/messages.h"

namespace taxo::engine {
namespace {

constexpr int kDefaultNodes = 50;
constexpr int kDefaultWords = 20;

/// The model's nodes that are, or were merged into, these of today's.
NodeSet modelNodes(const Labeller& labeller, const std::vector<NodeId>& ids) {
    const NodeSet wanted = labeller.taxonomy().indices(ids);
    NodeSet nodes;
    for (NodeIndex node = 0; node < std::ssize(labeller.matches()) && !wanted.empty(); ++node)
        if (const auto match = labeller.matches()[node]; match && std::ranges::binary_search(wanted, *match))
            nodes.push_back(node);
    return nodes;
}

/// Of nodes that have been merged, the likeliest speaks for all. Probabilities are those of `predict`.
void translate(std::vector<NodeExplanation>& nodes, const Labeller& labeller, const Scores& scores) {
    std::set<NodeIndex> seen;
    std::erase_if(nodes, [&](const NodeExplanation& node) {
        const auto match = labeller.matches()[node.node];
        return !match || !seen.insert(*match).second;
    });
    for (NodeExplanation& node : nodes) {
        node.node = *labeller.matches()[node.node];
        node.probability = std::max(node.probability, probabilityOf(scores, node.node));
    }
    std::ranges::stable_sort(nodes, std::greater(), &NodeExplanation::probability);
}

}  // namespace

Json explain(const Job& job) {
    const OpenRun run = job.runs.open(job.projectFile(), job.run());
    const Labeller& labeller = run.labelling.labeller;
    const std::string text = job.request.at("text");
    Explanation explanation =
        run.classifier.explain(text, job.request.value("top", kDefaultNodes),
                               modelNodes(labeller, job.request.value("also", std::vector<NodeId>())));
    const Prediction prediction = labeller.label(run.classifier.score({&text, 1}).front());
    translate(explanation.nodes, labeller, prediction.scores);
    const NodeSet* pinned = run.labelling.pins.find(text);
    explanation.pinned = pinned != nullptr;
    explanation.labels = pinned ? *pinned : prediction.labels;
    Json result = explanationToJson(explanation, labeller.taxonomy());
    result["run"] = run.id;
    return result;
}

Json edges(const Job& job) {
    const OpenRun run = job.runs.open(job.projectFile(), job.run());
    const Labeller& labeller = run.labelling.labeller;
    const std::vector<EdgeWeights> learned = run.classifier.edges();
    TreeEdges today(labeller.taxonomy().size());
    const NodeIndex first = job.request.value("first", 0);
    const NodeIndex count = job.request.value("count", labeller.taxonomy().size());
    for (NodeIndex node = 0; node < std::ssize(learned); ++node) {
        const auto match = labeller.matches()[node];
        if (match && (*match < first || *match - first >= count)) continue;
        const NodeIndex parent = labeller.modelTaxonomy().parent(node);
        // A node that has moved hangs on an edge that the model never saw.
        if (match && !today[*match] &&
            (parent == kRoot ? kRoot : labeller.matches()[parent]) == labeller.taxonomy().parent(*match))
            today[*match] = learned[node];
    }
    return edgesToJson(today, labeller.taxonomy());
}

Json words(const Job& job) {
    const OpenRun run = job.runs.open(job.projectFile(), job.run());
    const NodeSet nodes = modelNodes(run.labelling.labeller, {job.request.at("node").get<NodeId>()});
    Json list = Json::array();
    if (!nodes.empty())
        for (const auto& [word, weight] :
             run.classifier.strongestWords(nodes.front(), job.request.value("count", kDefaultWords)))
            list.push_back({{"word", word}, {"weight", weight}});
    return {{"words", list}};
}

}  // namespace taxo::engine
