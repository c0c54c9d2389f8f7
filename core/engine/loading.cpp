#include <nlohmann/json.hpp>

#include "core/checkpoint/released_model.h"
#include "core/engine/job.h"
#include "core/engine/presets.h"
#include "core/engine/scoring.h"
#include "core/store/edit.h"
#include "core/store/history.h"
#include "core/store/nodes.h"

namespace taxo::engine {
namespace {

/// The project's node for each of the model's, by way of the tree that the model was exported with.
NodeMatches matchToProject(const Labeller& exported, const Project& project) {
    const NodeMatches onward = matchNodes(exported.taxonomy(), *project.taxonomy(), readSuccessors(project));
    NodeMatches matches = matchNodes(exported.modelTaxonomy(), *project.taxonomy(), readSuccessors(project));
    for (std::size_t node = 0; node < matches.size(); ++node)
        if (const auto then = exported.matches()[node]; then && onward[*then]) matches[node] = onward[*then];
    return matches;
}

/// The model's tree, in its order but with the project's ids, so that its nodes stay matched through later
/// edits.
Taxonomy withProjectIds(const Taxonomy& model, const NodeMatches& matches, const Taxonomy& today) {
    std::vector<Node> nodes = model.nodes();
    std::set<NodeIndex> taken;
    for (NodeIndex node = 0; node < model.size(); ++node) {
        const auto match = matches[node];
        if (match && model.find(today.id(*match)).value_or(node) == node && taken.insert(*match).second)
            nodes[node].id = today.id(*match);
        nodes[node].parent = model.parent(node) == kRoot ? kRootId : nodes[model.parent(node)].id;
        nodes[node].position = node;
    }
    return Taxonomy(std::move(nodes));
}

Json differences(const Taxonomy& model, const NodeMatches& matches, const Taxonomy& today) {
    NodeSet onlyInModel;
    NodeSet onlyInProject;
    std::vector<bool> known(today.size());
    for (NodeIndex node = 0; node < model.size(); ++node)
        if (matches[node])
            known[*matches[node]] = true;
        else
            onlyInModel.push_back(node);
    for (NodeIndex node = 0; node < today.size(); ++node)
        if (!known[node]) onlyInProject.push_back(node);
    return {{"only_in_model", model.paths(onlyInModel)}, {"only_in_project", today.paths(onlyInProject)}};
}

void adoptTree(Project& project, const Taxonomy& taxonomy) {
    Edit edit(project, phrase("Take the taxonomy of a loaded model"), StepKind::Import);
    for (const Node& node : taxonomy.nodes()) edit.putNode({node});
    edit.commit();
}

}  // namespace

Json load(const Job& job) {
    const bool released = job.request.contains("hiagm");
    const Path source = job.request.at(released ? "hiagm" : "model").get<std::string>();
    job.progress(phrase("Reading"), 0);
    TensorFile file = released ? checkpoint::readReleasedModel(source, job.request.value("checkpoint", ""))
                               : readModelFile(source);
    const ModelHeader header = readHeader(file);
    if (header.taxonomy->empty()) fail("{}: this model has no nodes. Export it again.", source.string());
    const Labeller exported = labellingOf(file, header).labeller;
    const auto classifier = loadClassifier(file, header);
    Json result;
    Project::change(job.projectFile(), [&](Project& project) {
        if (project.taxonomy()->empty()) adoptTree(project, exported.taxonomy());
        const auto today = project.taxonomy();
        const NodeMatches matches = matchToProject(exported, project);
        if (std::ranges::none_of(matches, [](const auto& match) { return match.has_value(); }))
            fail(
                "{}: none of this model's nodes, such as \"{}\", is in {}. Load it into a new project, which "
                "takes its taxonomy.",
                source.string(), header.taxonomy->path(0), project.file().string());
        const Run run{.name = fmt::format("{} ({})", source.filename().string(), describe(header.settings)),
                      .historyPosition = historyPosition(project),
                      .settings = toLine(header.settings)};
        const RunId id = beginRun(project, run, withProjectIds(*header.taxonomy, matches, *today));
        storeModel(project, id, file, *classifier, job.progress);
        completeRun(project, id, header.rule, toLine({{"loaded_from", source.filename().string()}}), true);
        result = differences(*header.taxonomy, matches, *today);
        result["run"] = id;
    });
    return result;
}

}  // namespace taxo::engine
