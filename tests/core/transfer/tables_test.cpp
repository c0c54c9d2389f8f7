#include <random>

#include "core/formats/corpus_reader.h"
#include "core/formats/csv_records.h"
#include "tests/core/transfer/importing.h"
#include "tests/support/command_line.h"

namespace taxo::test {

class TableTest : public QObject {
    Q_OBJECT

    /// "id:text" for each row that `predict` would answer.
    static QString textsIn(const Path& file, const Mapping& mapping = {}) {
        TextReader reader(file, mapping);
        QStringList rows;
        for (std::string id, text; reader.next(id, text);) rows << QString::fromStdString(id + ":" + text);
        return rows.join(' ');
    }

    static QString splitsOf(const std::vector<std::string>& dates) {
        Importing into;
        std::string rows = "text;day\n";
        for (const std::string& date : dates) rows += fmt::format("{0};{0}\n", date);
        into.corpus("c.csv", rows, {.mapping = {.date = "day"}});
        QString splits;
        for (int id = 1; id <= std::ssize(dates); ++id)
            splits += QString::number(number(into.document(id).split));
        return splits;
    }

private slots:
    void quotesThatBreakTheRulesAreText() {
        Importing into;
        into.corpus(
            "c.csv",
            "text,labels\n\"red wine\" glass,\"Salt, Pepper\"\n12\" pizza,\"A\"\n \"a \"\"b\"\"\" ,A\n"
            "\"x\" \"y\",A\n\"last\" one");
        into.corpus("c.tsv", "text\tlabels\n\"open\tA\nshut\" too\tA\n\"never\tA\n");
        QCOMPARE(into.documents(),
                 "\"red wine\" glass: Salt, Pepper / 12\" pizza: A / a \"b\": A / \"x\" \"y\": A / \"last\" "
                 "one: null / "
                 "\"open: A / shut\" too: A / \"never: A");
    }

    void aRecordIsTheSameWhereverTheTextIsCut() {
        std::mt19937 random(1);
        CsvRecords records(',');
        for (int round = 0; round < 3000; ++round) {
            std::string text;
            while (text.size() < 12) text += "a,\"\"\n\r "[random() % 7];
            const auto cellsUpTo = [&](std::size_t end, bool endOfFile) {
                Row row;
                std::string cells =
                    std::to_string(records.parse(text.substr(0, end), endOfFile, row)) + row.fault;
                for (const Cell& cell : row.cells) cells += "|" + cell.text;
                return cells;
            };
            const std::string part = cellsUpTo(random() % text.size(), false);
            const std::string whole = cellsUpTo(text.size(), true);
            QVERIFY2(!whole.starts_with('0') && (part.starts_with('0') || part == whole), text.c_str());
        }
    }

    void joinedFilesLoseTheirSecondHeader() {
        Importing into;
        std::string rows;
        for (int file = 0; file < 2100; ++file) rows += fmt::format("\uFEFFtext,labels\nt{},A\n", file);
        const auto report = into.corpus("c.csv", rows);
        QCOMPARE(std::tuple(report.read, report.nodesAdded), std::tuple(2100, 1));
    }

    void emptyRowsCountOnlyWithoutIds() {
        const Scratch scratch;
        QCOMPARE(textsIn(scratch.write("a.csv", "Products\n\ntext,brand\n\na,x\n,\nb,y\n\n\n")),
                 "1: 2:a 3: 4:b");
        QCOMPARE(textsIn(scratch.write("b.csv", "text\na\n\"\"\n\n")), "1:a 2:");
        QCOMPARE(textsIn(scratch.write("c.csv", "id,text\n2,a\n,\n7,\n,\n")), "2:a 7:");
        QCOMPARE(textsIn(sourceFolder() / "tests/core/transfer/cells.xlsx", {.id = ""}),
                 "1:red wine glass 2: 3:dog bowl");
    }

    /// With its texts in the cells themselves, as openpyxl and streaming writers put them.
    void cellsAreReadAsTheyLook() {
        Importing into;
        importFiles(into.project, {.corpus = sourceFolder() / "tests/core/transfer/cells.xlsx"});
        QCOMPARE(into.documents(), "red wine glass: null / dog bowl: null");
        QCOMPARE(into.document(1).key + into.document(1).metadata + into.document(2).key,
                 "4006381333931{\"day\":\"2024-01-31\"}007");
    }

    void eachFileHasItsOwnEncoding() {
        const Scratch scratch;
        const auto import = [&](std::string_view tree, std::vector<std::string> options = {}) {
            options.insert(
                options.begin(),
                {"import", scratch / "p.taxo", "--taxonomy", scratch.write("t.txt", tree), "--corpus",
                 scratch.write("c.csv", "text,labels\nnoir,Caf\xE9\n"), "--encoding", "windows-1252"});
            return runCli(options);
        };
        QVERIFY(import("Caf\xE9\n").err.find("with --taxonomy-encoding") != std::string::npos);
        QCOMPARE(import("Café\n").status, 0);
        QCOMPARE(import("Caf\xE9\n", {"--taxonomy-encoding", "latin1"}).status, 0);
        const Project project = Project::open(scratch / "p.taxo");
        QCOMPARE(outlineOf(*project.taxonomy()) + labelsOf(project, 1).c_str(), "CaféCafé");
    }

    void theDatesShowTheirOrder() {
        // Of five rows, the latest validates.
        QCOMPARE(splitsOf({"01/03/2024", "02/01/2024", "13/01/2024", "04/02/2024", "05/01/2024"}), "10000");
        QCOMPARE(
            splitsOf({"1/3/2024", "2/1/2024 1:00 PM", "1/13/2024", "2/1/2024 12:30 AM", "2/1/2024 11:00 AM"}),
            "01000");
        QCOMPARE(splitsOf({"01.03.2024", "02.01.2024", "3 Apr 2024", "March 9, 2024", "05-Jan-2024"}),
                 "00100");
        QCOMPARE(
            splitsOf({"2024-01-01T23:00-05:00", "2024-01-02 01:00", "2023/12", "2024-01-01", "2022-05-06"}),
            "10000");
        VERIFY_FAILS_WITH(splitsOf({"01/01/2024", "01/02/2024"}), "line 3: no date shows whether");
        VERIFY_FAILS_WITH(splitsOf({"13/01/2024", "01/13/2024"}), "line 3: can't tell which day");
    }

    void aTextThatRepeatsOftenIsFoundAgain() {
        Importing into;
        std::string rows = "text,labels\n";
        for (int i = 0; i < 30; ++i) rows += "x,A\n";
        QCOMPARE(into.corpus("c.csv", rows).added, 30);
        const auto again = into.corpus("c.csv", rows + "x,B\n");
        QCOMPARE(std::tuple(again.unchanged, again.added), std::tuple(30, 1));
    }
};
TAXO_TEST(TableTest)

}  // namespace taxo::test

#include "tables_test.moc"
