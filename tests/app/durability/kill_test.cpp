#include <QElapsedTimer>
#include <QProcess>
#include <random>

#include "core/editing/labels.h"
#include "core/store/documents.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class KillTest : public QObject {
    Q_OBJECT

    static constexpr int kDocuments = 2000;

    static std::string rows(std::string_view prefix, std::string_view label) {
        std::string csv = "id,text,labels\n";
        for (int row = 1; row <= kDocuments; ++row)
            csv += fmt::format("{}{},text number {},{}\n", prefix, row, row, label);
        return csv;
    }

    static void start(QProcess& process, const std::vector<std::string>& arguments) {
        QStringList words;
        for (const std::string& argument : arguments) words << QString::fromStdString(argument);
        process.start(QString::fromStdString(programFolder() / "taxoscope-cli"), words);
    }

    /// Everything but the runs, which may be left unfinished.
    static std::string stateOf(const Path& file, const Path& exported) {
        const Project project = Project::open(file);
        std::string state = project.database().value<std::string>("PRAGMA integrity_check").value();
        for (const Node& node : project.taxonomy()->nodes()) state += node.name;
        forEachDocument(project, Detail::Whole, [&](const Document& document) {
            state += document.key + document.text +
                     describeLabels(*project.taxonomy(), document.annotation.labels);
        });
        return state + readFile(exported);
    }

private slots:
    void aKilledVerbLeavesAllOrNothing_data() {
        QTest::addColumn<QStringList>("verb");
        QTest::newRow("import") << QStringList{"import", "--corpus", "more.csv"};
        QTest::newRow("bulk edit") << QStringList{"relabel", "--input", "fixes.csv"};
        QTest::newRow("migration") << QStringList{"migrate", "--taxonomy", "next.txt"};
        QTest::newRow("training") << QStringList{"train", "--epochs", "1"};
        QTest::newRow("export") << QStringList{"export", "--corpus", "out.jsonl"};
    }

    void aKilledVerbLeavesAllOrNothing() {
        QFETCH(QStringList, verb);
        const Scratch scratch;
        scratch.write("more.csv", rows("new", "Pets > Dogs"));
        scratch.write("fixes.csv", rows("d", "Pets > Dogs"));
        scratch.write("next.txt", "Pets > Fish\n");
        makeProject(scratch / "start.taxo", {"Pets > Cats", "Pets > Dogs"},
                    std::vector<Sample>(kDocuments, {"litter", {{"Pets > Cats"}}}));
        const std::string before = stateOf(scratch / "start.taxo", scratch.write("out.jsonl", "old"));
        std::string after;
        std::int64_t wholeMs = 0;
        std::mt19937 random(1);
        const int kills = std::max(4, qEnvironmentVariableIntValue("TAXOSCOPE_KILLS"));
        // The first round runs to its end, to show how long the verb takes and what it leaves.
        for (int round = 0; round <= kills; ++round) {
            const Path file = scratch / fmt::format("{}.taxo", round);
            std::filesystem::copy_file(scratch / "start.taxo", file);
            const Path exported = scratch.write("out.jsonl", "old");
            QProcess process;
            process.setWorkingDirectory(QString::fromStdString(file.parent_path()));
            QElapsedTimer timer;
            timer.start();
            start(process, {verb[0].toStdString(), file, verb[1].toStdString(), verb[2].toStdString()});
            if (!process.waitForFinished(round == 0 ? -1 : static_cast<int>(random() % (wholeMs + 1))))
                process.kill();
            process.waitForFinished();
            if (round == 0) {
                QCOMPARE(process.exitCode(), 0);
                wholeMs = timer.elapsed();
                after = stateOf(file, exported);
            }
            const bool confirmed = process.exitStatus() == QProcess::NormalExit;
            const std::string state = stateOf(file, exported);
            QVERIFY(state.starts_with("ok") && (state == after || (state == before && !confirmed)));
        }
    }

    void twoProgramsLoseNoEdit() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"Pets > Cats", "Pets > Dogs"},
                                      std::vector<Sample>(kDocuments, {"litter", {{"Pets > Cats"}}}));
        QProcess other;
        start(other,
              {"relabel", project.file(), "--input", scratch.write("fixes.csv", rows("d", "Pets > Dogs"))});
        std::int64_t flagged = 0;
        while (!other.waitForFinished(2) && flagged < kDocuments) {
            const DocumentId id{++flagged};
            changeAnnotations(project, {&id, 1}, "Flag",
                              [](Annotation& annotation) { annotation.flagged = true; });
        }
        other.waitForFinished();
        QCOMPARE(other.exitCode(), 0);
        for (std::int64_t id = 1; id <= kDocuments; ++id) {
            QCOMPARE(labelsOf(project, id), "Pets > Dogs");
            QCOMPARE(readDocument(project, DocumentId{id}).annotation.flagged, id <= flagged);
        }
    }
};

TAXO_TEST(KillTest)

}  // namespace taxo::test

#include "kill_test.moc"
