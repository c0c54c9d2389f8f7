#include "ui/session/session.h"

#include "core/base/error.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"
#include "tests/support/stored_run.h"

namespace taxo::test {

using namespace ui;

class SessionTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> scratch_;
    std::optional<Project> outside_;
    std::unique_ptr<Session> session_;

    void settle() {
        QVERIFY(QTest::qWaitFor([this] { return !session_->busy(); }, 60'000));
    }

    static void relabel(Project& project, std::int64_t document, std::string_view path) {
        Edit edit(project, "Relabel");
        edit.annotate(DocumentId{document}, {.labels = {{nodeAt(project, path)}}});
        edit.commit();
    }

    std::int64_t documentsUnder(std::string_view path) {
        return session_->figures().census()->inBranch[*session_->taxonomy().findPath(path)];
    }

private slots:
    void init() {
        scratch_ = std::make_unique<Scratch>();
        outside_ =
            makeProject(*scratch_ / "p.taxo", {"Pets > Cats", "Pets > Dogs", "Meat"},
                        {{"cat food", {{"Pets > Cats"}}}, {"steak", {{"Meat"}}}, {"leash", std::nullopt}});
        session_ = std::make_unique<Session>(outside_->file());
        settle();
    }

    void cleanup() { session_.reset(); }

    void editsUndoAndRedoMoveTheFigures() {
        session_->edit([](Project& project) { relabel(project, 3, "Pets > Dogs"); });
        settle();
        QCOMPARE(documentsUnder("Pets"), 2);
        QCOMPARE(session_->state().undo, "Relabel");
        session_->undo();
        settle();
        QCOMPARE(documentsUnder("Pets"), 1);
        session_->redo();
        settle();
        QCOMPARE(documentsUnder("Pets"), 2);
    }

    void figuresThatFollowEditsEqualThoseReadAfresh() {
        Project project = makeJudgedProject(*scratch_ / "judged.taxo", 3, 60);
        session_ = std::make_unique<Session>(project.file());
        std::mt19937 random(1);
        for (int round = 0; round < 40; ++round) {
            settle();
            const Taxonomy& tree = session_->taxonomy();
            Annotation annotation{.origin = random() % 5 == 0 ? LabelOrigin::Model : LabelOrigin::Corrected};
            if (random() % 5 > 0) annotation.labels.emplace(random() % 3);
            if (annotation.labels)
                for (NodeId& label : *annotation.labels)
                    label = tree.id(static_cast<NodeIndex>(random() % tree.size()));
            session_->edit([annotation, id = DocumentId(1 + random() % 60)](Project& own) {
                Edit edit(own, "Relabel");
                edit.annotate(id, annotation);
                edit.commit();
            });
            if (round % 7 == 6) session_->undo();
            settle();

            const Figures& figures = session_->figures();
            NodeCounts counts(tree);
            forEachDocument(project, Detail::WithoutText, [&](const Document& document) {
                if (document.annotation.labels) counts.add(tree, tree.indices(*document.annotation.labels));
            });
            QCOMPARE(figures.census()->inBranch, counts.inBranch);
            QCOMPARE(figures.census()->priors, priors(tree, countByNode(project, tree)));
            QCOMPARE(figures.census()->documents.labelled, counts.texts);
            const Verdict fresh(HeldOut::read(project, figures.scope()));
            QCOMPARE(figures.verdict()->cases.size(), fresh.cases.size());
            QCOMPARE(figures.verdict()->cases.traffic(), fresh.cases.traffic());
            QCOMPARE(figures.verdict()->metrics.macroF1, fresh.metrics.macroF1);
        }
    }

    void anEditWaitsForAnotherWriterWithoutStallingAndOutlastsClosing() {
        Transaction lock(outside_->database());
        session_->edit([](Project& project) { relabel(project, 3, "Meat"); });
        QTest::qWait(30);
        QVERIFY(session_->busy());
        lock.commit();
        session_.reset();
        QCOMPARE(labelsOf(*outside_, 3), "Meat");
    }

    void aFailedEditWarns() {
        QSignalSpy warned(session_.get(), &Session::warned);
        QString outcome;
        session_->edit([](Project&) { fail("No room."); }, [&] { outcome = "done"; },
                       [&] { outcome = "failed"; });
        settle();
        QCOMPARE(outcome, "failed");
        QCOMPARE(warned.takeFirst().front(), "No room.");
    }

    void noticesAnotherProgramAndLetsGoOfRemovedNodes() {
        const NodeId cats = nodeAt(*outside_, "Pets > Cats");
        session_->select({.document = DocumentId{1}, .node = cats, .filter = {.branch = cats}});
        Edit edit(*outside_, "Delete");
        edit.removeNode(cats);
        edit.commit();
        QTRY_COMPARE_WITH_TIMEOUT(session_->taxonomy().size(), 3, 30'000);
        QVERIFY(session_->selection() == Selection{.document = DocumentId{1}});
        QCOMPARE(session_->focus().labels(), NodeSet{*session_->taxonomy().findPath("Pets")});
    }

    void aNewerQueryCancelsTheOlder() {
        Reader reader(*session_);
        std::vector<int> answers;
        const auto take = [&](int answer) { answers.push_back(answer); };
        const auto endless = [](const Project& project) {
            project.database().run(
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n");
            return 1;
        };
        reader.read(endless, take);
        QTest::qWait(20);
        reader.read([](const Project&) { return 2; }, take);
        reader.read([](const Project&) { return 3; }, take);
        Reader(*session_).read(endless, take);
        settle();
        QCOMPARE(answers, std::vector{3});
    }

    void jobsTakeTurnsAndCanBeCancelled() {
        Job* endless = session_->jobs().run("Endless", [](Project&, const Progress& progress) {
            for (;; QThread::msleep(1)) progress("Waiting", 0.25);
        });
        Job* next = session_->jobs().run(
            "Next", [](Project& project, const Progress&) { relabel(project, 3, "Meat"); });
        QSignalSpy finished(endless, &Job::succeeded);
        QTRY_COMPARE_WITH_TIMEOUT(endless->fraction(), 0.25, 30'000);
        QVERIFY(!next->started());
        endless->cancel();
        settle();
        QCOMPARE(finished.count(), 0);
        QCOMPARE(documentsUnder("Meat"), 2);
    }

    void aMissingWorkerGivesAMessage() {
        const QByteArray worker = qgetenv("TAXOSCOPE_WORKER");
        const auto restore = qScopeGuard([&] { qputenv("TAXOSCOPE_WORKER", worker); });
        qputenv("TAXOSCOPE_WORKER", (*scratch_ / "absent").c_str());
        QSignalSpy warned(session_.get(), &Session::warned);
        session_->jobs().runInWorker("Training", {{"job", "train"}});
        settle();
        QCOMPARE(warned.count(), 1);
        QVERIFY(warned.front().front().toString().contains("can't be started"));
    }

    void backSkipsOverKeystrokes() {
        session_->showDocuments({.split = Split::Train});
        for (const char* typed : {"c", "ca", "cat"}) session_->selectText(typed);
        session_->showWorkspace(Workspace::Runs);
        session_->go(-1);
        QCOMPARE(session_->focus().text(), "cat");
        session_->go(-1);
        QVERIFY(session_->selection() == Selection{.filter = {.split = Split::Train}});
        session_->go(1);
        session_->selectNode(nodeAt(*outside_, "Meat"));
        QVERIFY(!session_->canGo(1));
    }
};

TAXO_TEST(SessionTest)

}  // namespace taxo::test

#include "session_test.moc"
