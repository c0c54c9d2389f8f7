#include "core/review/queues.h"

#include "core/editing/tree.h"
#include "core/review/disagreements.h"
#include "core/review/health.h"
#include "core/review/label_files.h"
#include "core/review/marked.h"
#include "core/review/unlabelled.h"
#include "core/store/documents.h"
#include "core/transfer/import.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class QueuesTest : public QObject {
    Q_OBJECT

    const std::vector<std::string> cats{"Cats"}, dogs{"Dogs"}, tree{"Cats", "Dogs"};

    static std::vector<std::int64_t> documentsOf(const ReviewQueue& queue) {
        std::vector<std::int64_t> ids;
        for (const ReviewItem& item : queue) ids.push_back(number(item.document));
        return ids;
    }

    static RunId addRun(Project& project, const std::vector<Scores>& scores) {
        const RunId run = beginRun(project, {}, *project.taxonomy());
        std::vector<DocumentId> documents;
        while (documents.size() < scores.size()) documents.push_back(DocumentId(documents.size() + 1));
        writeScores(project, run, PredictionSource::Model, documents, scores);
        completeRun(project, run, {}, "{}", true);
        return run;
    }

private slots:
    void twinsThatDisagreeOrLeak() {
        const Scratch scratch;
        const Project project = makeProject(scratch / "p.taxo", tree,
                                            {{"Grain free salmon kibble for indoor cats", cats},
                                             {"grain-free salmon kibble, for indoor cats!", cats},
                                             {"grain free salmon kibble for indor cats", dogs},
                                             {"leash", dogs},
                                             {"Leash", dogs, Split::Test},
                                             {"litter", cats, Split::Test}});
        const ReviewQueue conflicts = makeQueue(project, QueueKind::Conflicts);
        QCOMPARE(documentsOf(conflicts), std::vector<std::int64_t>{3});
        QCOMPARE(describeLabels(*project.taxonomy(), conflicts.front().suggested), "Cats");
        QCOMPARE(documentsOf(makeQueue(project, QueueKind::Leaks)), std::vector<std::int64_t>{5});
    }

    void aColleaguesLabelsChangeNothingUntilAccepted() {
        const Scratch scratch;
        Project project =
            makeProject(scratch / "p.taxo", tree, {{"a", cats}, {"b", cats}, {"c", dogs}, {"d", dogs}});
        const MergeCounts counts = mergeLabelFile(
            project, scratch.write("second.csv", "id,labels\nd1,cats\nd2,Dogs\nd3,Dogs\nd4,Dogs\nd9,Dogs\n"));
        QCOMPARE(counts.differing, 1);
        QCOMPARE(counts.unknownIds, 1);
        QCOMPARE(labelsOf(project, 2), "Cats");
        const NodeAgreement worst = agreementByNode(project).front();
        QCOMPARE(project.taxonomy()->name(worst.node), "Cats");
        QCOMPARE(worst.agreement, 2.0 / 3);
        QCOMPARE(worst.kappa, 7.0 / 15);
        acceptAll(project, makeQueue(project, QueueKind::Disagreements), "Accept");
        QCOMPARE(labelsOf(project, 2), "Dogs");
        QVERIFY(makeQueue(project, QueueKind::Disagreements).empty());
    }

    void threeRealLabellersAreMerged() {
        SKIP_WITHOUT_SHARED();
        const Scratch scratch;
        const Path data = sharedFolder() / "data/kddcup2005";
        Project project = Project::openOrCreate(scratch / "p.taxo");
        importFiles(project, {.taxonomy = data / "taxonomy.txt", .corpus = data / "train.jsonl"});
        const MergeCounts counts = mergeLabelFile(project, data / "labellers.jsonl");
        QCOMPARE(counts.labellers.size(), 3);
        QCOMPARE(counts.opinions + std::ssize(counts.problems), 3 * 558);
        QVERIFY(counts.problems.size() < 5);
        QVERIFY(makeQueue(project, QueueKind::Disagreements).size() > 500);
    }

    void doubtfulTextsComeFirstAndSureOnesAreNoTruth() {
        const Scratch scratch;
        Project project = makeProject(
            scratch / "p.taxo", tree,
            {{"sure", std::nullopt}, {"torn", std::nullopt}, {"Torn", std::nullopt}, {"done", dogs}});
        const Scores sure{{0, 0.97F}, {1, 0.03F}}, torn{{0, 0.45F}, {1, 0.55F}};
        const RunId run = addRun(project, {sure, torn, torn, sure});
        QCOMPARE(documentsOf(makeQueue(project, QueueKind::Unlabelled)),
                 (std::vector<std::int64_t>{2, 1, 3}));
        QCOMPARE(documentsOf(makeQueue(project, QueueKind::Unlabelled, ignoreProgress, 2)),
                 (std::vector<std::int64_t>{2, 1}));
        QCOMPARE(acceptSure(project, RunPredictions(project, run), 0.9), 1);
        QCOMPARE(labelsOf(project, 1), "Cats");
        QCOMPARE(labelsOf(project, 4), "Dogs");
        QVERIFY(!readDocument(project, DocumentId{1}).annotation.isTruth());
    }

    void aCutQueueKeepsTheFirstOfBothRankings() {
        ReviewQueue queue;
        for (const auto& [score, traffic] : {std::pair{0.9F, 1.0}, {0.5F, 2.0}, {0.1F, 500.0}, {0.2F, 1.0}})
            queue.push_back(
                {.document = DocumentId{std::ssize(queue) + 1}, .traffic = traffic, .score = score});
        keepMostUrgent(queue, 1);
        QCOMPARE(documentsOf(queue), (std::vector<std::int64_t>{1, 3}));
    }

    void aNewNodeHasCandidatesAtOnce() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", tree,
                                      {{"cat food", cats}, {"scratching post", cats}, {"leash", dogs}});
        const ReviewQueue queue =
            findCandidates(project, addNode(project, nodeAt(project, "Cats"), "Scratching Posts"));
        QCOMPARE(documentsOf(queue), std::vector<std::int64_t>{2});
        QCOMPARE(describeLabels(*project.taxonomy(), queue.front().suggested), "Cats > Scratching Posts");
    }

    void acceptingAllFlaggedKeepsLaterCorrectionsAndEmptiesTheQueue() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", tree, {{"a", cats}, {"b", std::nullopt}});
        const std::array both{DocumentId{1}, DocumentId{2}};
        changeAnnotations(project, both, "Flag", [](Annotation& old) { old.flagged = true; });
        ReviewQueue queue = makeQueue(project, QueueKind::Flagged);
        for (ReviewItem& item : queue) item.suggested = {{nodeAt(project, "Dogs")}};
        changeAnnotations(project, {&both[1], 1}, "Label",
                          [label = nodeAt(project, "Cats")](Annotation& old) { old.labels = {{label}}; });
        QCOMPARE(acceptAll(project, queue, "Accept"), 1);
        QCOMPARE(labelsOf(project, 1) + labelsOf(project, 2), "DogsCats");
        QCOMPARE(documentsOf(makeQueue(project, QueueKind::Flagged)), std::vector<std::int64_t>{2});
    }

    void aCandidateAtTheTopKeepsItsSeveralLabels() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", tree, {{"给宠物的玩具", tree}, {"皮带", dogs}});
        const ReviewQueue queue = findCandidates(project, addNode(project, kRootId, "玩具"));
        QCOMPARE(documentsOf(queue), std::vector<std::int64_t>{1});
        QCOMPARE(queue.front().suggested.value().size(), 3U);
    }

    void healthNamesAlikeEmptyAndTinyNodes() {
        const Scratch scratch;
        std::vector<Sample> samples(6, {"text", cats, Split::Test});
        samples.push_back({"text", dogs, Split::Test});
        Project project = makeProject(scratch / "p.taxo", {"Cats", "Dogs", "Fish > Koi"}, samples);
        const HeldOut cases = HeldOut::read(project, {addRun(project, std::vector<Scores>(7, {{1, 0.9F}}))});
        QStringList found;
        for (const Ailment& ailment :
             checkHealth(cases.taxonomy(), countByNode(project, cases.taxonomy()), &cases))
            found << QString::fromStdString(
                fmt::format("{} {}", kindName(ailment.kind), cases.taxonomy().name(ailment.node)));
        QCOMPARE(found, QStringList({"alike Cats", "empty Fish", "tiny Dogs"}));
    }
};

TAXO_TEST(QueuesTest)

}  // namespace taxo::test

#include "queues_test.moc"
