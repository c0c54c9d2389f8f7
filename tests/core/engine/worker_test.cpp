#include <nlohmann/json.hpp>

#include "core/classifier/model_file.h"
#include "core/jobs/messages.h"
#include "core/jobs/settings.h"
#include "core/jobs/worker_client.h"
#include "core/store/documents.h"
#include "core/store/edit.h"
#include "core/store/predictions.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {
namespace {

const std::vector<std::string> kPaths{"Pets > Cats", "Pets > Dogs", "Meat > Beef", "Meat > Chicken"};
const std::string kInput = "kitten bowl\n\nfresh \"steak\"\\\tpack\nwings\n";

std::vector<Sample> samples() {
    const std::array<std::array<std::string, 2>, 4> cues{
        {{"kitten", "litter"}, {"puppy", "leash"}, {"steak", "brisket"}, {"wings", "thigh"}}};
    const std::array<std::string, 5> fillers{"fresh", "large", "cheap", "bowl", "pack"};
    std::vector<Sample> result;
    result.reserve(200);
    for (int i = 0; i < 200; ++i)
        result.push_back(
            {fmt::format("{} {} {}", fillers[i / 8 % 5], cues[i % 4][i / 4 % 2], fillers[i / 40]),
             {{kPaths[i % 4]}},
             i < 160 ? Split::Train : Split::Test});
    result.push_back({"puppy", std::nullopt});
    return result;
}

TrainSettings smallPaper(const std::string& fusion = "tp") {
    return {.preset = "paper",
            .fusion = fusion,
            .epochs = 8,
            .paper = {.wordWidth = 16,
                      .hidden = 8,
                      .filters = 8,
                      .nodeWidth = 12,
                      .batchSize = 8,
                      .learningRate = 0.01,
                      .patience = 8}};
}

Json ask(
    const Path& project, const std::string& job, Json request = Json::object(),
    const std::function<void(const Json&)>& onEvent = [](const Json&) {}) {
    request.update({{"job", job}, {"project", project.string()}});
    return runJob(request, onEvent);
}

std::vector<Json> predict(const Path& source, const Scratch& scratch) {
    return runCli({"predict", source, "--input", scratch.write("texts.txt", kInput)}).lines();
}

void rename(Project& project, std::string_view path, const std::string& name) {
    Node node = project.taxonomy()->node(project.taxonomy()->findPath(path).value());
    node.name = name;
    Edit edit(project, "Rename");
    edit.putNode(node);
    edit.commit();
}

}  // namespace

/// Through the real command line and worker.
class WorkerTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Path trained_ = scratch_ / "trained.taxo";

    Path copyOfTrained() const {
        const Path copy = scratch_ / fmt::format("{}.taxo", QTest::currentTestFunction());
        std::filesystem::copy_file(trained_, copy);
        return copy;
    }

private slots:
    void initTestCase() {
        qputenv("TAXOSCOPE_WORKER", (programFolder() / "taxoscope-worker").c_str());
        makeProject(trained_, kPaths, samples());
        QCOMPARE(ask(trained_, "train", {{"settings", smallPaper()}})["run"], 1);
        QVERIFY(!std::filesystem::exists(trained_.string() + "-wal"));
    }

    void storesACompleteRunThatHasLearned() {
        const Project project = Project::open(trained_);
        const Run run = requireRun(project);
        QCOMPARE(readCurve(project, run.id).size(), 8);
        QCOMPARE(run.checkpointBytes, 0);
        QVERIFY(unscoredDocuments(project, run.id).empty());
        const Json summary = Json::parse(run.summary);
        QVERIFY(summary["val"] > 0);  // held out, since the project has no such split
        QCOMPARE(summary["train"].get<int>() + summary["val"].get<int>(), 160);
        const RunPredictions predictions(project, run.id);
        for (int i = 160; i < 200; ++i)
            QCOMPARE(project.taxonomy()->paths(predictions.read(project, DocumentId{i + 1})->labels),
                     std::vector{kPaths[i % 4]});
    }

    void predictsALineForEveryLine() {
        const auto lines = predict(trained_, scratch_);
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[0]["labels"], Json({"Pets > Cats"}));
        QCOMPARE(lines[2]["labels"], Json({"Meat > Beef"}));
        for (const Json& line : lines) {
            QCOMPARE_GE(line["scores"].size(), 5);
            for (const std::string& path : kPaths)
                QCOMPARE_LE(line["scores"].value(path, 0.0), line["scores"].value(path.substr(0, 4), 0.0));
        }
    }

    void streamsInOrderAndStopsAtABadRow() {
        std::string input;
        for (int row = 0; row < 9000; ++row)
            input +=
                toLine({{"id", fmt::format("\"é{}", row)}, {"text", row % 2 ? "puppy" : "steak"}}) + '\n';
        const Path file = scratch_.write("many.jsonl", input + "{broken\n");
        const Outcome outcome = runCli({"predict", trained_, "--input", file});
        QVERIFY2(outcome.status == 1 && outcome.err.find("9001") != std::string::npos, outcome.err.c_str());
        const auto lines = outcome.lines();
        QCOMPARE(lines.size(), 9000);
        for (const int row : {0, 255, 256, 8191, 8192, 8999}) {
            QCOMPARE(lines[row]["id"], fmt::format("\"é{}", row));
            QCOMPARE(lines[row]["scores"], lines[row % 2]["scores"]);
        }
    }

    void explainsWithTheNumbersOfPredict() {
        const Json explanation = runCli({"explain", trained_, "--text", "Kitten bowl", "--json"}).json();
        QCOMPARE(explanation["tokens"], Json({"kitten", "bowl"}));
        const Json scores = predict(trained_, scratch_)[0]["scores"];
        for (const Json& node : explanation["nodes"])
            if (scores.contains(node["path"]))
                QCOMPARE_LT(std::abs(node["probability"].get<double>() -
                                     scores[node["path"].get<std::string>()].get<double>()),
                            1e-5);
        const auto taxonomy = Project::open(trained_).taxonomy();
        const NodeExplanation cats = explanationFromJson(explanation, *taxonomy).nodes.at(1);
        QCOMPARE(taxonomy->path(cats.node), "Pets > Cats");
        QCOMPARE_GT(cats.evidence.at(0), std::abs(cats.evidence.at(1)));
        // So small a model may still rate the two words of the sibling as high.
        const Json strongest =
            ask(trained_, "words", {{"node", taxonomy->id(cats.node)}, {"count", 4}})["words"];
        for (const char* cue : {"kitten", "litter"})
            QVERIFY(
                std::ranges::any_of(strongest, [cue](const Json& word) { return word.at("word") == cue; }));
        const EdgeWeights edge = edgesFromJson(ask(trained_, "edges"), *taxonomy)[cats.node].value();
        QVERIFY(std::abs(edge.prior - 0.5) < 0.1 && edge.down.value() != edge.prior && edge.up.value() != 1);
    }

    void labelsAttendToTokens() {
        const Path file = copyOfTrained();
        ask(file, "train", {{"settings", smallPaper("la")}});
        const Json nodes = ask(file, "explain", {{"text", "fresh puppy pack"}})["nodes"];
        QCOMPARE(nodes[1]["path"], "Pets > Dogs");
        const auto attention = nodes[1]["attention"].get<std::vector<double>>();
        QCOMPARE(attention.size(), 3);
        QCOMPARE_LT(std::abs(std::reduce(attention.begin(), attention.end()) - 1), 1e-5);
    }

    void theSameSeedGivesTheSameModel() {
        const Path file = copyOfTrained();
        QCOMPARE(ask(file, "train", {{"settings", smallPaper()}})["run"], 2);
        QCOMPARE(predict(file, scratch_), predict(trained_, scratch_));
    }

    void anExportLabelsAsItsProjectAndLoadsElsewhere() {
        const Path file = copyOfTrained();
        Project project = Project::open(file);
        rename(project, "Pets > Cats", "Felines");
        {
            Edit edit(project, "Pin");
            edit.annotate(DocumentId{201}, {.labels = {{nodeAt(project, "Meat")}}, .pinned = true});
            edit.commit();
        }
        const Path model = scratch_ / "exported.model";
        exportModel(project, std::nullopt, model);
        QCOMPARE(predict(model, scratch_), predict(file, scratch_));
        QCOMPARE(predict(model, scratch_)[0]["labels"], Json({"Pets > Felines"}));
        QCOMPARE(
            runCli({"predict", model, "--input", "-"}, R"({"id": "007", "text": "Puppy"})").json()["labels"],
            Json({"Meat"}));

        Project other =
            makeProject(scratch_ / "other.taxo", {"Toys", "Meat > Beef", "Pets > Dogs", "Pets > Felines"});
        const Json loaded = runCli({"load", other.file(), "--model", model, "--json"}).json();
        QCOMPARE(loaded["only_in_model"], Json({"Meat > Chicken"}));
        QCOMPARE(loaded["only_in_project"], Json({"Toys"}));
        rename(other, "Pets > Felines", "Kitties");
        const auto lines = predict(other.file(), scratch_);
        QCOMPARE(lines[0]["labels"], Json({"Pets > Kitties"}));
        QCOMPARE(lines[3]["labels"], Json({"Meat"}));

        std::string flipped = readFile(model);
        flipped[flipped.size() - 2000] ^= 1;
        for (const std::string& bytes : {flipped, flipped.substr(0, 5000), std::string("id,text")}) {
            const Outcome bad =
                runCli({"load", scratch_ / "new.taxo", "--model", scratch_.write("bad.model", bytes)});
            QVERIFY2(bad.status == 1 && bad.err.find("bad.model") != std::string::npos, bad.err.c_str());
            QVERIFY(!std::filesystem::exists(scratch_ / "new.taxo"));
        }
    }

    void stopsEarlyAndKeepsTheBestEpoch() {
        std::vector<Sample> all = samples();
        // Labelled against the training texts, so that learning makes validation worse.
        for (int i = 0; i < 20; ++i)
            all.push_back({all[i].text + " sale", {{kPaths[(i + 2) % 4]}}, Split::Val});
        all.push_back({"kitten", {{kPaths[0]}}, Split::Val});
        const Project project = makeProject(scratch_ / "early.taxo", kPaths, all);
        TrainSettings settings = smallPaper();
        settings.epochs = 100;
        settings.paper.learningRate = 0.002;
        const Json summary = ask(project.file(), "train", {{"settings", settings}})["summary"];
        const std::vector<CurvePoint> curve = readCurve(project, RunId{1});
        QCOMPARE_LT(curve.size(), 30);
        QCOMPARE_GT(summary["micro_f1"].get<double>(), curve.back().microF1 + 10);
        const Json judged = runCli({"evaluate", project.file(), "--split", "val", "--json"}).json();
        QCOMPARE_LT(std::abs(judged["micro_f1"].get<double>() - summary["micro_f1"].get<double>()), 0.01);
    }

    void trainsOnAHandfulOfTextsWithoutValidation() {
        const Project project = makeProject(
            scratch_ / "few.taxo", kPaths,
            {{"kitten", {{kPaths[0]}}}, {"", {{kPaths[2]}}}, {"sofa", std::vector<std::string>()}});
        TrainSettings settings = smallPaper();
        settings.epochs = 100;
        QCOMPARE(ask(project.file(), "train", {{"settings", settings}})["summary"]["val"], 0);
        QCOMPARE(ask(project.file(), "explain", {{"text", ""}})["tokens"], Json::array());
        QCOMPARE(ask(project.file(), "explain", {{"text", "kitten"}})["labels"], Json({kPaths[0]}));
    }

    void resumesAStoppedRun() {
        const Path file = copyOfTrained();
        TrainSettings settings = smallPaper();
        settings.epochs = settings.paper.patience = 40;
        const auto stopAtThird = [](const Json& event) {
            if (event.value("epoch", 0) == 3) throw Cancelled();
        };
        VERIFY_FAILS_WITH(ask(file, "train", {{"settings", settings}}, stopAtThird), "Cancelled");
        const Project project = Project::open(file);
        QCOMPARE(currentRun(project), RunId{1});
        QCOMPARE_GT(readRun(project, RunId{2}).checkpointBytes, 0);
        const Outcome resumed = runCli({"train", file, "--resume", "2"});
        QVERIFY2(resumed.status == 0 && resumed.err.find("Epoch 1:") == std::string::npos,
                 resumed.err.c_str());
        QCOMPARE(currentRun(project), RunId{2});
        QCOMPARE(readCurve(project, RunId{2}).size(), 40);
    }

    void crossValidationDoesNotSeeItsOwnLabel() {
        std::vector<Sample> all = samples();
        all.insert(all.end(), 12, {"zebra", {{"Meat > Chicken"}}});
        Project project = makeProject(scratch_ / "folds.taxo", kPaths, all);
        ask(project.file(), "train", {{"settings", smallPaper()}});
        ask(project.file(), "cross_validate", {{"folds", 2}});
        const RunPredictions predictions(project, RunId{1});
        const auto scores = [&](int document, PredictionSource source) {
            return predictions.readScores(project, DocumentId{document}, source).value();
        };
        using enum PredictionSource;
        const NodeIndex chicken = project.taxonomy()->findPath("Meat > Chicken").value();
        QCOMPARE_GT(probabilityOf(scores(202, Model), chicken), 0.8);
        QCOMPARE_LT(probabilityOf(scores(202, CrossValidation), chicken), 0.6);
        for (int document = 1; document <= 200; ++document)
            QCOMPARE(scores(document, CrossValidation) == scores(document, Model), document > 160);
    }

    void refusesAModelThatWontFit() {
        std::vector<std::string> paths;
        paths.reserve(30'000);
        for (int node = 0; node < 30'000; ++node) paths.push_back(std::to_string(node));
        const Project project = makeProject(scratch_ / "wide.taxo", paths, {{"one", {{"1"}}}});
        const Outcome outcome = runCli({"train", project.file(), "--preset", "paper"});
        QVERIFY2(outcome.status == 1 && outcome.err.find("would fit") != std::string::npos,
                 outcome.err.c_str());
        QVERIFY(readRuns(project).empty());
        QCOMPARE(
            runCli({"train", trained_, "--preset", "paper", "--structure", "treelstm", "--node-width", "7"})
                .status,
            2);
        QCOMPARE(runCli({"train", trained_, "--filters", "7"}).status, 2);
    }

    void explainsAReleasedCheckpoint() {
        SKIP_WITHOUT_SHARED();
        const Path folder = sharedFolder() / "reference/tp-treelstm";
        QCOMPARE(runCli({"load", scratch_ / "released.taxo", "--hiagm", folder / "config.json"}).status, 0);
        const Json expected = Json::parse(readFile(folder / "expected.json"))["test"][1]["logits"];
        const Json nodes =
            runCli({"explain", scratch_ / "released.taxo", "--text", "cat food", "--json"}).json()["nodes"];
        QCOMPARE(nodes.size(), expected.size());
        for (const Json& node : nodes) {
            const std::string path = node["path"];
            QCOMPARE_LT(std::abs(node["logit"].get<double>() -
                                 expected[path.substr(path.rfind(' ') + 1)].get<double>()),
                        1e-4);
        }
    }
};

TAXO_TEST(WorkerTest)

}  // namespace taxo::test

#include "worker_test.moc"
