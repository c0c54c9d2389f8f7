#include "core/evaluation/study.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/stored_run.h"

namespace taxo::test {

class VerbsTest : public QObject {
    Q_OBJECT

private slots:
    void evaluatePrintsEveryFigure() {
        const Scratch scratch;
        Project project = makeProject(
            scratch / "p.taxo", {"Cats > Wet", "Cats > Dry"},
            {{"pate", {{"Cats > Wet"}}, Split::Test, 3}, {"dry kibble", {{"Cats > Dry"}}, Split::Test, 97}});
        storeRun(project, {{{"Cats > Dry", 0.7F}}, {{"Cats > Dry", 0.9F}}});
        const Json json = runCli({"evaluate", project.file(), "--json", "--node", "Cats > Wet"}).json();
        QCOMPARE(json["micro_f1"].get<double>(), 75.0);
        QCOMPARE(json["macro_f1"].get<double>(), 55.5556);
        QVERIFY(json["losses"][0]["summary"] == "Wet is taken for Dry: 1 text, 3% of traffic");
        QVERIFY(json["errors"]["by_kind"]["sibling"]["texts"] == 1);
        QVERIFY(json["by_level"][1]["micro_f1"] == 50);
        QVERIFY(json["node"]["confusions"][0]["predicted"] == "Cats > Dry");
        QVERIFY(runCli({"evaluate", project.file(), "--json", "--weighted"}).json()["exact_match"] == 97);
        QVERIFY(runCli({"evaluate", project.file()}).out.find("Wet is taken for Dry") != std::string::npos);
        QCOMPARE(runCli({"evaluate", project.file(), "--node", "Birds"}).status, 2);
        const Outcome empty = runCli({"evaluate", project.file(), "--split", "val"});
        QCOMPARE(empty.status, 1);
        QVERIFY(empty.err.find("nothing to judge on in the val split") != std::string::npos);
    }

    void theReportKeepsMarkupAsText() {
        const Scratch scratch;
        Project project = makeProject(scratch / "<u>.taxo", {"<img src=x\\>", "B"},
                                      {{"<script>secret</script>", {{"<img src=x\\>"}}, Split::Test}});
        storeRun(project, {{{"B", 0.9F}}}, "<blink>");
        const Path file = scratch / "report.html";
        QCOMPARE(runCli({"report", project.file(), "--output", file}).status, 0);
        const QString page = QString::fromStdString(readFile(file));
        QVERIFY(page.contains("&#60;script&#62;secret"));
        QVERIFY(page.contains("&#60;img src=x&#62; is taken for B"));
        QVERIFY(!page.contains(QRegularExpression("<(script|img|blink|u>)|https?:")));
        QCOMPARE(runCli({"report", project.file(), "--output", file, "--no-texts"}).status, 0);
        QVERIFY(readFile(file).find("secret") == std::string::npos);
        QCOMPARE(runCli({"report", project.file(), "--output", project.file()}).status, 1);
        QVERIFY(Project::looksLikeOne(project.file()));
    }

    void runsAreComparedAndManaged() {
        const Scratch scratch;
        const Project project = makeJudgedProject(scratch / "p.taxo", 1);
        const Json comparison = runCli({"compare", project.file(), "--json"}).json();
        QVERIFY(comparison["against"] == 1 && comparison["exceeds_noise"]["micro_f1"] == true);
        QVERIFY(comparison["after"]["micro_f1"] ==
                runCli({"evaluate", project.file(), "--json"}).json()["micro_f1"]);
        QVERIFY(runCli({"compare", project.file(), "--against", "2"})
                    .out.starts_with("Runs 2 and 2 differ in F1 by no more"));

        const Json runs = runCli({"runs", project.file(), "--use", "1", "--rename", "1", "--name", "old",
                                  "--delete", "2", "--json"})
                              .json()["runs"];
        QVERIFY(runs.size() == 1 && runs[0]["name"] == "old" && runs[0]["current"] == true);
        QCOMPARE(runCli({"runs", project.file(), "--delete", "2"}).status, 1);
        QCOMPARE(runCli({"compare", project.file()}).status, 1);
    }

    void aTargetIsSavedUnlessItIsADryRun() {
        const Scratch scratch;
        const Project project = makeJudgedProject(scratch / "p.taxo", 1);
        const auto saved = [&] { return runCli({"thresholds", project.file(), "--json"}).json()["target"]; };
        QVERIFY(runCli({"thresholds", project.file(), "--precision", "60", "--dry-run", "--json"})
                    .json()["validation"]["precision"] >= 60);
        QVERIFY(saved().is_null());
        QCOMPARE(runCli({"thresholds", project.file(), "--precision", "60"}).status, 0);
        QVERIFY(saved() == 60);
        QCOMPARE(runCli({"thresholds", project.file(), "--precision", "0.95"}).status, 2);
        QCOMPARE(runCli({"thresholds", project.file(), "--clear"}).status, 0);
        QVERIFY(saved().is_null());
    }

    void aStoppedStudyIsNotMixedWithTheOneBefore() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"A", "B"}, {{"t", {{"A"}}, Split::Test}});
        const std::vector<StudyVariant> variants = studyVariants({});
        for (const int variant : {0, 1, 2, 0, 1})
            storeRun(project, {{{"A", 1}}}, variants[variant].runName());
        const Json shown = runCli({"study", project.file(), "--show", "--json"}).json()["variants"];
        QVERIFY(shown.size() == 2 && shown[0]["run"] == 4 && shown[1]["name"] == "Flat");
    }
};

TAXO_TEST(VerbsTest)

}  // namespace taxo::test

#include "verbs_test.moc"
