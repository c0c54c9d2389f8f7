#include "core/base/error.h"
#include "core/store/document_writer.h"
#include "core/store/documents.h"
#include "core/store/run_files.h"
#include "core/store/runs.h"
#include "core/store/schema.h"
#include "core/store/search.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void foreignAndNewerFilesAreRefusedUntouched() {
        const Scratch scratch;
        scratch.write("notes.taxo", std::string(2000, 'x'));
        Database(scratch / "other.taxo", Database::Access::Create).script("CREATE TABLE t (a)");
        makeProject(scratch / "newer.taxo", {"A"}).database().script("PRAGMA user_version = 99");
        for (const auto& [name, message] : {std::pair("notes.taxo", "not a Taxoscope"),
                                            {"other.taxo", "not a Taxoscope"},
                                            {"newer.taxo", "newer Taxoscope"}}) {
            const std::string before = readFile(scratch / name);
            const QString error = errorOf([file = scratch / name] { Project::openOrCreate(file); });
            QVERIFY2(error.contains(message), qPrintable(error));
            QVERIFY(readFile(scratch / name) == before);
        }
    }

    void aMigrationIsBackedUpAndAtomic() {
        const Scratch scratch;
        const Project project = makeProject(scratch / "p.taxo", {"A"}, {{"text", {{"A"}}}});
        std::vector migrations(projectMigrations().begin(), projectMigrations().end());
        const auto version = std::ssize(migrations);
        migrations.push_back("DELETE FROM documents; SELECT nonsense");
        VERIFY_FAILS_WITH(upgradeSchema(project.database(), false, migrations), "nonsense");
        QCOMPARE(labelsOf(project, 1), "A");
        migrations.back() = "DELETE FROM documents";
        upgradeSchema(project.database(), false, migrations);
        QCOMPARE(project.database().value("PRAGMA user_version"), version + 1);
        QCOMPARE(labelsOf(Project::open(scratch / fmt::format("p.taxo.v{}.backup", version)), 1), "A");
    }

    void aFailedFirstChangeLeavesNoFile() {
        const Scratch scratch;
        VERIFY_FAILS_WITH(Project::change(scratch / "p.taxo", [](Project&) { fail("No."); }), "No.");
        QVERIFY(!std::filesystem::exists(scratch / "p.taxo"));
    }

    void aFullDiskSaysSoAndLosesNothing() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"A"}, {{"text", {{"A"}}}});
        project.database().script("PRAGMA max_page_count = 1");
        const auto fill = [&] {
            Edit edit(project, "Import", StepKind::Import);
            edit.annotate(DocumentId{1}, {});
            DocumentWriter(edit).add({.key = "big", .text = std::string(1 << 20, 'x')});
            edit.commit();
        };
        VERIFY_FAILS_WITH(fill(), "disk is full");
        QCOMPARE(labelsOf(project, 1), "A");
        QCOMPARE(countDocuments(project).all, 1);
    }

    void aModelComesBackWholeAndItsSpaceToo() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"A"});
        const RunId run = beginRun(project, {}, *project.taxonomy());
        const std::string weights(std::size_t{17} << 20, 'w');
        writeRunFile(project, run, RunFile::Model, std::array<std::string_view, 3>{"head", weights, "tail"});
        QVERIFY(readRunFile(project, run, RunFile::Model) == "head" + weights + "tail");
        deleteRun(project, run);
        QVERIFY(std::filesystem::file_size(project.file()) < 1 << 20);
    }

    void searchTakesEveryCharacterAsText_data() {
        QTest::addColumn<QString>("words");
        QTest::addColumn<int>("found");
        QTest::newRow("prefix and accents") << "CAFE cr" << 1;
        QTest::newRow("operator") << "NOT" << 2;
        QTest::newRow("quotes") << "12\" pizza" << 2;
        QTest::newRow("symbol") << "%" << 3;
        QTest::newRow("chinese") << "猫粮" << 4;
        QTest::newRow("emoji") << "🍕" << 2;
    }

    void searchTakesEveryCharacterAsText() {
        QFETCH(QString, words);
        QFETCH(int, found);
        const Scratch scratch;
        const Project project =
            makeProject(scratch / "p.taxo", {"A"},
                        {{"Café crème"}, {"not a 12\" pizza🍕"}, {"50% off"}, {"进口猫粮罐头"}});
        QCOMPARE(searchDocuments(project, {.words = words.toStdString()}), std::vector{DocumentId{found}});
    }
};

TAXO_TEST(ProjectTest)

}  // namespace taxo::test

#include "project_test.moc"
