#include <QProcess>

#include "core/formats/table_writer.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

/// Each input is past a limit of docs/limits.md. The real program has to name it within the caps.
class LimitsTest : public QObject {
    Q_OBJECT

    static constexpr int kCapMebibytes = 512;
    static constexpr int kCapSeconds = 10;

    static std::string times(int count, std::string_view part) {
        std::string all;
        while (count-- > 0) all += part;
        return all;
    }

    /// With each number from 0 as {0}, and the next as {1}.
    static std::string counted(int count, std::string_view pattern) {
        std::string all;
        for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(pattern), i, i + 1);
        return all;
    }

    /// Members of a gzip file can be joined, which makes a huge one quickly.
    std::string packed(const std::string& text) const {
        writeTextFile(scratch_ / "member.gz", [&](std::ostream& out) { out << text; });
        return readFile(scratch_ / "member.gz");
    }

    /// The exit status and the messages.
    QString capped(const QString& verb, const QStringList& options) const {
        const Scratch folder;
        QProcess shell;
        shell.setProcessChannelMode(QProcess::MergedChannels);
        const QString script =
            QString("ulimit -d %1 && ulimit -t %2 && exec \"$@\"").arg(kCapMebibytes << 10).arg(kCapSeconds);
        shell.start("sh", QStringList{"-c", script, "sh", (programFolder() / "taxoscope-cli").c_str(), verb,
                                      (folder / "p.taxo").c_str()} +
                              options);
        shell.waitForFinished(-1);
        const QString outcome = QString("%1 %2").arg(shell.exitCode()).arg(QString(shell.readAll()));
        return shell.exitCode() != 0 && exists(folder / "p.taxo") ? "A project is left." : outcome;
    }

    QString corpus(const Path& name, std::string_view content) const {
        return capped("import", {"--corpus", scratch_.write(name, content).c_str()});
    }
    QString taxonomy(const Path& name, std::string_view content) const {
        return capped("import", {"--taxonomy", scratch_.write(name, content).c_str()});
    }

    Scratch scratch_;

#define VERIFY_REFUSED(outcome, reason)                                                                \
    do {                                                                                               \
        const QString message = outcome;                                                               \
        QVERIFY2(message.startsWith("1 ") && message.contains(reason), qPrintable(message.left(500))); \
    } while (false)

private slots:
    void textLength() {
        const std::string text(17 << 20, 'x');
        VERIFY_REFUSED(corpus("c.txt", text), "c.txt, line 1: the text is longer than 16 MiB");
        VERIFY_REFUSED(corpus("c.csv", "id,text\n1," + text),
                       "c.csv, line 2: the text is longer than 16 MiB");
        VERIFY_REFUSED(corpus("c.jsonl", "{\"text\": \"" + text + "\"}"),
                       "line 1: the text is longer than 16 MiB");
        VERIFY_REFUSED(taxonomy("t.txt", "A > " + text), "line 1: a node needs a name of 1 to 4096 bytes");
        VERIFY_REFUSED(corpus("c.csv", "text,labels\na," + text.substr(0, 5000)), "longer than 4096 bytes");
    }

    void recordLength() {
        const std::string endless = times(2000, packed(times(250, counted(1000, "{0} "))));
        VERIFY_REFUSED(corpus("c.txt.gz", endless), "line 1: this record is longer than 64 MiB");
        VERIFY_REFUSED(corpus("c.csv.gz", packed("id,text\n1,\"") + endless),
                       "line 2: this record is longer than 64 MiB");
        VERIFY_REFUSED(corpus("c.json.gz", packed("[{\"text\": \"") + endless), "longer than 64 MiB");
        VERIFY_REFUSED(corpus("c.csv", "text,labels\n" + times(1'000'000, ",") + "x"),
                       "more than 16384 cells");
        VERIFY_REFUSED(corpus("c.jsonl", "{" + counted(100'000, "\"k{0}\": 1, ") + "\"text\": \"a\"}"),
                       "more than 16384 keys");
    }

    void treeDepth() {
        const std::string path = times(100'000, "a > ") + "a";
        VERIFY_REFUSED(taxonomy("t.txt", path), "line 1: this path is more than 100 levels deep");
        VERIFY_REFUSED(corpus("c.csv", "text,labels\na," + path), "more than 100 levels deep");
        VERIFY_REFUSED(taxonomy("t.csv", "id,parent\nn0,\n" + counted(100'000, "n{1},n{0}\n")),
                       "line 102: \"n100\" is more than 100 levels deep");
    }

    void nodeCount() {
        VERIFY_REFUSED(taxonomy("t.txt", counted(30'000, "n{0}" + times(49, " > a") + "\n")),
                       "line 20001: the taxonomy has more than 1000000 nodes");
        VERIFY_REFUSED(
            taxonomy("t.csv", "parent,child\n" + counted(40, "n{0},a{0}\nn{0},b{0}\na{0},n{1}\nb{0},n{1}\n")),
            "more than 1000000 nodes");
    }

    void nesting() {
        VERIFY_REFUSED(taxonomy("t.json", times(1'000'000, "[")), "nested more than 256 deep");
        VERIFY_REFUSED(taxonomy("t.xml", times(1'000'000, "<a>")), "nested more than 256 deep");
        VERIFY_REFUSED(corpus("c.jsonl", "{\"text\": " + times(1'000'000, "[")), "nested more than 256 deep");
        VERIFY_REFUSED(corpus("c.csv", "text,labels\na," + times(100'000, "[") + times(100'000, "]")),
                       "nested more than 256 deep");
    }

    void unpackedSize() {
        const std::string blanks = times(10'000, packed(std::string(1 << 20, ' ') + "\n"));
        VERIFY_REFUSED(corpus("c.txt.gz", blanks), "unpacks to more than 500 times its size");
        VERIFY_REFUSED(taxonomy("t.txt.gz", blanks), "unpacks to more than 500 times its size");

        // The zip's directory has a part's unpacked size 22 bytes before its name.
        std::string workbook = readFile(sourceFolder() / "tests/core/transfer/cells.xlsx");
        workbook.replace(workbook.rfind("xl/worksheets/sheet1.xml") - 22, 4, "\xFF\xFF\xFF\x7F");
        VERIFY_REFUSED(corpus("c.xlsx", workbook), "unpacks to more than 500 times its size");

        const std::string entities = "<!DOCTYPE a [<!ENTITY e0 \"lol\">" +
                                     counted(12, "<!ENTITY e{1} \"" + times(10, "&e{0};") + "\">") + "]>";
        VERIFY_REFUSED(taxonomy("t.xml", entities + "<a><b name=\"&e12;\"/></a>"), "amplification");
        VERIFY_REFUSED(taxonomy("t.rdf", entities + "<a><b name=\"&e12;\"/></a>"), "entit");
    }

    void aCheckpointThatAsksForOneStorageAgainAndAgain() {
        using namespace std::string_literals;
        const std::string storage = "(U\1sctorch\nFloatStorage\nU\1kt"s;
        const std::string tensor =
            "ccollections\nOrderedDict\n(" + storage + "QK\0J\0\0\4\0\x85K\1\x85tRq\0"s;
        const std::string state = "}U\x0Astate_dict}(U\1t" + tensor + counted(10'000, "U\5{0:05}h@") + "us.";
        std::string bytes = "N.N.N." + state + "]U\1ka." + "\0\0\4\0\0\0\0\0"s + std::string(1 << 20, '\0');
        std::ranges::replace(bytes, '@', '\0');
        VERIFY_REFUSED(capped("load", {"--hiagm", (sourceFolder() / "tests/fuzz/hiagm/config.json").c_str(),
                                       "--checkpoint", scratch_.write("checkpoint", bytes).c_str()}),
                       "unpacks to more than 16 times its size");
    }

    void anObjectWithManyKeysIsBelowTheLimits() {
        QCOMPARE(taxonomy("t.json", "{" + counted(100'000, "\"the node {0}\": null, ") + "\"last\": null}"),
                 "0 Nodes: 100001 added.\n");
    }
};
TAXO_TEST(LimitsTest)

}  // namespace taxo::test

#include "limits_test.moc"
