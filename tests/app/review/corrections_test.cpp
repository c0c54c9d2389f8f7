#include <nlohmann/json.hpp>

#include "core/store/history.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class CorrectionVerbsTest : public QObject {
    Q_OBJECT

    static Project pets(const Scratch& scratch) {
        return makeProject(scratch / "p.taxo", {"Pets > Cats", "Pets > Dogs"},
                           {{"litter", {{"Pets > Cats"}}}, {"leash", {{"Pets > Cats"}}}});
    }

private slots:
    void relabelIsOneStepThatUndoTakesBack() {
        const Scratch scratch;
        const Project project = pets(scratch);
        const std::string rows =
            "{\"id\": \"d1\", \"labels\": []}\n"
            "{\"id\": \"d2\", \"labels\": [\"pets>dogs\"]}\n";
        QCOMPARE(runCli({"relabel", project.file(), "--input", "-"}, rows).status, 0);
        QCOMPARE(labelsOf(project, 1), "");
        QCOMPARE(labelsOf(project, 2), "Pets > Dogs");
        QCOMPARE(runCli({"undo", project.file()}).status, 0);
        QCOMPARE(labelsOf(project, 1) + labelsOf(project, 2), "Pets > CatsPets > Cats");
        QCOMPARE(runCli({"undo", project.file()}).status, 1);
    }

    void oneBadRowChangesNothing_data() {
        QTest::addColumn<QString>("row");
        QTest::newRow("unknown id") << "{\"id\": \"d7\", \"labels\": [\"Pets\"]}";
        QTest::newRow("unknown label") << "{\"id\": \"d1\", \"labels\": [\"Pets > Fish\"]}";
        QTest::newRow("two answers") << "{\"id\": \"d2\", \"labels\": [\"Pets\"]}";
        QTest::newRow("cut off") << "{\"id\": \"d1\", \"lab";
    }

    void oneBadRowChangesNothing() {
        QFETCH(QString, row);
        const Scratch scratch;
        const Project project = pets(scratch);
        const Path file = scratch.write(
            "fixes.jsonl", "{\"id\": \"d2\", \"labels\": [\"Pets > Dogs\"]}\n" + row.toStdString() + "\n");
        const Outcome outcome = runCli({"relabel", project.file(), "--input", file});
        QCOMPARE(outcome.status, 1);
        QVERIFY2(QString::fromStdString(outcome.err).contains(QRegularExpression("fixes.jsonl.*2")),
                 outcome.err.c_str());
        QCOMPARE(number(historyPosition(project)), 1);
    }

    void suspectsRanksAllAndTopCuts() {
        const Scratch scratch;
        const Project project = pets(scratch);
        const auto all = runCli({"suspects", project.file()}).lines();
        QCOMPARE(all.size(), 2);
        QVERIFY(all[0].at("score") >= all[1].at("score") && all[0].at("suggested").is_array());
        QVERIFY(runCli({"suspects", project.file(), "--top", "1"}).json() == all[0]);
    }

    void nodeEditsLeadToTheQueue() {
        const Scratch scratch;
        const Project project = pets(scratch);
        QCOMPARE(runCli({"node", project.file(), "rename", "cats", "--name", "Felines"}).status, 0);
        QCOMPARE(labelsOf(project, 1), "Pets > Felines");
        QCOMPARE(runCli({"node", project.file(), "delete", "Pets > Felines"}).status, 0);
        QCOMPARE(runCli({"mark", project.file(), "keep", "--id", "d1"}).status, 0);
        QCOMPARE(runCli({"queue", project.file(), "displaced"}).json().at("id").get<std::string>(), "d2");
        QCOMPARE(runCli({"queue", project.file(), "nonsense"}).status, 2);
    }

    void migratesBetweenTheTwoGoogleVersions() {
        SKIP_WITHOUT_SHARED();
        const Scratch scratch;
        const Path files = sharedFolder() / "files/taxonomies";
        const std::string file = scratch / "g.taxo", next = files / "google_taxonomy-with-ids.en-US.txt";
        const auto nodes = [&] { return runCli({"info", file, "--json"}).json().at("nodes").get<int>(); };
        QCOMPARE(runCli({"import", file, "--taxonomy", files / "google_taxonomy.en-US.txt"}).status, 0);
        int balance = 0;
        for (const Json& change : runCli({"migrate", file, "--taxonomy", next, "--dry-run"}).lines())
            balance += (change["change"] == "added") - (change["change"] == "removed") -
                       (change["change"] == "merged");
        QCOMPARE(balance, 5595 - 5795);
        QCOMPARE(nodes(), 5795);
        QCOMPARE(runCli({"migrate", file, "--taxonomy", next}).status, 0);
        QCOMPARE(nodes(), 5595);
        QVERIFY(runCli({"migrate", file, "--taxonomy", next}).lines().empty());
        QCOMPARE(runCli({"undo", file}).status, 0);
        QCOMPARE(nodes(), 5795);
    }
};

TAXO_TEST(CorrectionVerbsTest)

}  // namespace taxo::test

#include "corrections_test.moc"
