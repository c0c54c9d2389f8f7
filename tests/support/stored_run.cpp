#include "tests/support/stored_run.h"

#include "core/store/document_writer.h"
#include "core/store/history.h"

namespace taxo::test {
namespace {

Scores scoresOf(const Taxonomy& taxonomy, const PathScores& byPath) {
    std::map<NodeIndex, float> byNode;
    for (const auto& [path, probability] : byPath)
        for (const NodeIndex node : taxonomy.lineage(taxonomy.findPath(path).value()))
            byNode[node] = std::max(byNode[node], probability);
    Scores scores;
    for (const auto& [node, probability] : byNode) {
        const auto given = byPath.find(taxonomy.path(node));
        scores.push_back({node, given == byPath.end() ? probability : given->second});
    }
    return scores;
}

}  // namespace

RunId storeRun(Project& project, const std::vector<PathScores>& scores, const std::string& name) {
    const auto taxonomy = project.taxonomy();
    const RunId run =
        beginRun(project, {.name = name, .historyPosition = historyPosition(project)}, *taxonomy);
    std::vector<DocumentId> documents;
    std::vector<Scores> stored;
    for (const PathScores& ofText : scores) {
        documents.push_back(DocumentId{std::ssize(documents) + 1});
        stored.push_back(scoresOf(*taxonomy, ofText));
    }
    writeScores(project, run, PredictionSource::Model, documents, stored);
    completeRun(project, run, {}, "{}", true);
    return run;
}

Project makeJudgedProject(const Path& file, unsigned seed, int documents) {
    Project project = makeProject(
        file, {"Pets > Cats > Wet", "Pets > Cats > Dry", "Pets > Dogs > Wet", "Pets > Fish", "Meat > Beef",
               "Meat > Poultry > Chicken > Thigh", "Meat > Poultry > Turkey", "Tea", "Unused > Empty"});
    const auto taxonomy = project.taxonomy();
    std::mt19937 random(seed);
    const auto anyNode = [&] { return static_cast<NodeIndex>(random() % (taxonomy->size() - 2)); };
    const auto anyOf = [&](unsigned count) { return random() % count; };
    std::vector<NodeSet> labels(documents);
    {
        Edit edit(project, "Import", StepKind::Import);
        DocumentWriter writer(edit);
        for (int index = 0; index < documents; ++index) {
            for (int count = std::array{0, 1, 1, 1, 1, 1, 2, 3}[anyOf(8)]; count > 0; --count)
                labels[index].push_back(anyNode());
            labels[index] = taxonomy->deepest(labels[index]);
            Document document{
                .key = fmt::format("d{}", index + 1),
                .text = fmt::format("{}",
                                    fmt::join(std::vector(1 + anyOf(9), fmt::format("w{}", anyOf(50))), " ")),
                .metadata = std::array{"", R"({"shop":"a"})", R"({"shop":7})", R"({"shop":null})"}[anyOf(4)],
                .weight = 1.0 + anyOf(20),
                .split = std::array{Split::Train, Split::Val, Split::Test, Split::Test}[anyOf(4)]};
            if (anyOf(12) > 0) document.annotation.labels = taxonomy->ids(labels[index]);
            if (anyOf(15) == 0) document.annotation.origin = LabelOrigin::Model;
            document.annotation.pinned = anyOf(20) == 0;
            writer.add(document);
        }
        writer.finish();
        edit.commit();
    }
    for (const unsigned oneIn : {2U, 5U}) {
        std::vector<PathScores> scores(documents);
        for (int index = 0; index < documents; ++index) {
            NodeSet likely;
            for (const NodeIndex label : labels[index])
                likely.push_back(anyOf(oneIn) == 0 ? anyNode() : label);
            if (anyOf(2 * oneIn) == 0) likely.push_back(anyNode());
            for (const NodeIndex node : taxonomy->deepest(likely))
                scores[index][taxonomy->path(node)] = static_cast<float>(45 + anyOf(56)) / 100;
        }
        storeRun(project, scores);
    }
    return project;
}

}  // namespace taxo::test
