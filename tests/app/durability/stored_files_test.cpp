#include <nlohmann/json.hpp>

#include "core/store/documents.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

/// The fixtures are never made again: they stand for the files that users have.
class StoredFilesTest : public QObject {
    Q_OBJECT

    static Path fixture(const std::string& name) {
        return sourceFolder() / "tests/app/durability/fixtures" / name;
    }

    static void checkPredictions(const Path& source, const std::string& model) {
        const Outcome outcome = runCli({"predict", source, "--input", fixture("v1/texts.txt")});
        const std::vector<Json> now = outcome.lines();
        const std::vector<Json> then = Outcome{.out = readFile(fixture(model + ".jsonl"))}.lines();
        QVERIFY2(now.size() == then.size(), outcome.err.c_str());
        for (std::size_t line = 0; line < now.size(); ++line) {
            QCOMPARE(now[line].at("labels").dump(), then[line].at("labels").dump());
            for (const auto& [path, score] : then[line].at("scores").items())
                QVERIFY2(std::abs(now[line].at("scores").value(path, 0.0) - score.get<double>()) < 0.02,
                         path.c_str());
        }
    }

private slots:
    void modelsPredictAsTheyDid() {
        for (const std::string model :
             {"v1/fast", "v1/accurate", "v1/local", "v1/paper", "v2/fast", "v2/accurate"})
            checkPredictions(fixture(model + ".model"), model);
    }

    void aProjectOpensWhole() {
        const Scratch scratch;
        const Path file = scratch.write("p.taxo", readFile(fixture("v1/project.taxo")));
        checkPredictions(file, "v1/fast");
        const Project project = Project::open(file);
        QCOMPARE(countDocuments(project).all, 40);
        QCOMPARE(readDocument(project, DocumentId{2}).annotation.note, "Check the size");
        QCOMPARE(labelsOf(project, 1), "Pets > Dogs");
        QCOMPARE(runCli({"undo", file}).status, 0);
        QCOMPARE(labelsOf(project, 1), "Pets > Cats");
    }
};

TAXO_TEST(StoredFilesTest)

}  // namespace taxo::test

#include "stored_files_test.moc"
