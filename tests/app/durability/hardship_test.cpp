#include <nlohmann/json.hpp>

#include "core/base/platform.h"
#include "tests/support/command_line.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class HardshipTest : public QObject {
    Q_OBJECT

    static Path trainedProject(const Scratch& scratch) {
        const Path file = scratch / "p.taxo";
        makeProject(file, {"Cats", "Dogs"}, {{"kitten food", {{"Cats"}}}, {"puppy lead", {{"Dogs"}}}});
        runCli({"train", file});
        return file;
    }

    static void verifyFails(const Outcome& outcome, std::string_view cause) {
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.err.find(cause) != std::string::npos, outcome.err.c_str());
    }

    static std::string firstLabel(const Outcome& prediction) { return prediction.json().at("labels").at(0); }

private slots:
    void aReadOnlyFolderCanBeReadAndRefusesChanges() {
        using std::filesystem::perms;
        const Scratch scratch;
        const Path file = trainedProject(scratch);
        const std::string before = readFile(file);
        permissions(file.parent_path(), perms::owner_read | perms::owner_exec);
        const auto restore = qScopeGuard([&] { permissions(file.parent_path(), perms::owner_all); });
        // Root may write anywhere until it gives up that right.
        std::vector<std::string> launcher;
        if (platform::isWritable(file.parent_path()))
            launcher = {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"};
        if (runCliUnder(launcher, {"--version"}).status != 0) QSKIP("The right to write can't be given up.");

        verifyFails(runCliUnder(launcher, {"train", file}), "read-only");
        verifyFails(runCliUnder(launcher, {"export", file, "--corpus", scratch / "out.csv"}),
                    "can't be written");
        QCOMPARE(firstLabel(runCliUnder(launcher, {"predict", file, "--input", "-"}, "kitten\n")), "Cats");
        QVERIFY(readFile(file) == before);
    }

    void theLastModelIsNeverFreed() {
        const Scratch scratch;
        const Path file = trainedProject(scratch);
        runCli({"train", file});
        QCOMPARE(runCli({"runs", file, "--free"}).status, 0);
        verifyFails(runCli({"runs", file, "--use", "1", "--free"}), "every model");
        QCOMPARE(firstLabel(runCli({"predict", file, "--run", "2", "--input", "-"}, "puppy\n")), "Dogs");
    }

    void aWorkerWithoutMemoryLeavesTheProjectUsable() {
        const Scratch scratch;
        const Path file = trainedProject(scratch);
        verifyFails(runCliUnder({"prlimit", "--data=100000000"}, {"train", file}), "memory");
        QCOMPARE(firstLabel(runCli({"predict", file, "--input", "-"}, "puppy\n")), "Dogs");
        QCOMPARE(runCli({"train", file}).status, 0);
    }
};

TAXO_TEST(HardshipTest)

}  // namespace taxo::test

#include "hardship_test.moc"
