#include "core/transfer/export.h"

#include <nlohmann/json.hpp>

#include <random>

#include "core/formats/table_reader.h"
#include "core/store/edit.h"
#include "core/store/predictions.h"
#include "tests/core/transfer/importing.h"
#include "tests/support/command_line.h"

namespace taxo::test {

class ExportTest : public QObject {
    Q_OBJECT

    static constexpr const char* kTree =
        "Sizes \\> 10 > A/V\nSalt, Pepper > NA\nMen > Shoes\nWomen > Shoes\nWomen > 100% \"a;b|c\" "
        "<i>&\\\\\n=SUM(A1) > 茶_x0041_\n";

    /// Documents made of the pieces that formats trip over.
    static void fill(Importing& into, unsigned seed) {
        const std::vector<std::string> pieces{"=1+1", "'",    "-",  "@",    "\"",  ",", ";",  "\t",
                                              "\n",   "\r\n", " ",  "NA",   "007", "é", "😀", "_x000D_",
                                              "<r>",  "\\",   "[]", "\x01", "```", "a"};
        std::mt19937 random(seed);
        const auto piece = [&] { return pieces[random() % pieces.size()]; };
        const auto tree = into.project.taxonomy();
        std::string rows;
        for (int i = 0; i < 150; ++i) {
            Json labels = i % 7 == 0 ? Json() : Json::array();
            for (unsigned count = i % 7 == 0 ? 0 : random() % 3; count > 0; --count)
                labels.push_back(tree->path(static_cast<NodeIndex>(random() % tree->size())));
            rows += toLine({{"id", fmt::format("{}0{}", piece(), i)},
                            {"text", piece() + piece() + "x" + piece()},
                            {"labels", labels},
                            {"weight", random() % 1000 / 8.0},
                            {"brand", piece() + "y"},
                            {"stock", i}}) +
                    "\n";
        }
        into.corpus("source.jsonl", rows);
    }

    static std::vector<Row> rowsOf(const Path& file) { return TableReader(file).sample(); }

private slots:
    void aCorpusImportsBackUnchanged_data() {
        QTest::addColumn<QString>("format");
        for (const char* file : {"c.csv", "c.tsv", "c.xlsx", "c.jsonl", "c.json", "c.parquet", "c.csv.gz"})
            QTest::newRow(file) << "";
        QTest::newRow("studio.json") << "label-studio";
    }
    void aCorpusImportsBackUnchanged() {
        QFETCH(QString, format);
        Importing first(kTree);
        fill(first, 1);
        const Path file = first.scratch / QTest::currentDataTag();
        QCOMPARE(exportFile(first.project, {ExportKind::Corpus, file, bytesOf(format)}).rows, 150);
        for (const char* tree : {kTree, ""}) {
            Importing second(tree);
            importFiles(second.project, {.corpus = file});
            for (int id = 1; id <= 150; ++id) {
                const auto fields = [&](const Importing& side) {
                    const Document document = side.document(id);
                    QStringList labels = QString::fromStdString(labelsOf(side.project, id)).split(" | ");
                    labels.sort();
                    const Json brand = Json::parse(document.metadata)["brand"];
                    return QString::fromStdString(toLine({document.key, document.text, document.weight,
                                                          document.split, brand, bytesOf(labels.join('+'))}));
                };
                QCOMPARE(fields(second), fields(first));
            }
        }
    }

    void aTaxonomyImportsBackUnchanged() {
        const Importing first(kTree);
        for (const ExportFormat& format : exportFormats(ExportKind::Taxonomy)) {
            const Path file = first.scratch / ("t." + format.extension);
            exportFile(first.project, {ExportKind::Taxonomy, file});
            QCOMPARE(format.name.c_str() + outlineOf(readTaxonomy(file).taxonomy),
                     format.name.c_str() + outlineOf(*first.project.taxonomy()));
        }
    }

    void namesThatLookLikeAnotherLayoutSurvive() {
        for (const std::vector<std::string>& names :
             std::vector<std::vector<std::string>>{{"A/V", "A/B"},
                                                   {"A|B", "A|C"},
                                                   {"1 - A", "2 - B"},
                                                   {"# 1", "- x"},
                                                   {"path", "B"},
                                                   {"Salt, Pepper", "Pepper"}}) {
            const Scratch scratch;
            const Project first =
                makeProject(scratch / "p.taxo", names, {{"a", {{names[0]}}}, {"b", {{names[1]}}}});
            for (const char* name : {"t.txt", "t.csv", "t.rdf.gz", "t.ttl.gz"}) {
                exportFile(first, {ExportKind::Taxonomy, scratch / name});
                QCOMPARE(outlineOf(readTaxonomy(scratch / name).taxonomy), outlineOf(*first.taxonomy()));
            }
            for (const char* name : {"c.csv", "c.jsonl"}) {
                exportFile(first, {ExportKind::Corpus, scratch / name});
                Importing second;
                importFiles(second.project, {.corpus = scratch / name});
                QCOMPARE(outlineOf(*second.project.taxonomy()), outlineOf(*first.taxonomy()));
                QCOMPARE(second.document(1).metadata, "");
            }
        }
    }

    void idsAndDescriptionsSurvive() {
        Importing first;
        importFiles(first.project, {.taxonomy = first.scratch.write(
                                        "in.csv",
                                        "id,name,parent,description\nhttp://x/"
                                        "a,A,,\"one\ntwo\"\n02,B,,\n3,C,02,\n3,C,http://x/a,\n")});
        for (const char* name : {"t.json", "t.ttl", "t.rdf", "t.xlsx"}) {
            exportFile(first.project, {ExportKind::Taxonomy, first.scratch / name});
            const Taxonomy again = readTaxonomy(first.scratch / name).taxonomy;
            QCOMPARE(outlineOf(again), "A [http://x/a] | A > C [3] | B [02] | B > C [3]");
            QCOMPARE(again.node(0).description, "one\ntwo");
        }
    }

    void trainingFilesHoldOnlyLabelledTexts() {
        Importing first(kTree);
        first.corpus("c.csv", "text,labels\nred boots,Women > Shoes; Sizes \\> 10 > A/V\nsock,\n");
        for (const char* format : {"fasttext", "hiagm"}) {
            exportFile(first.project, {ExportKind::Corpus, first.scratch / "out.txt", format});
            Importing second(kTree);
            importFiles(second.project, {.corpus = first.scratch / "out.txt"});
            QCOMPARE(second.documents(), "red boots: Sizes \\> 10 > A/V | Women > Shoes");
        }
    }

    void aFormulaStaysText() {
        Importing into;
        into.corpus("c.csv", "id,text\n1,=1+1\n");
        exportFile(into.project, {ExportKind::Corpus, into.scratch / "out.csv"});
        QVERIFY(readFile(into.scratch / "out.csv").find("1,'=1+1,") != std::string::npos);
    }

    void aModelsLabelsDoNotComeBackAsTruth() {
        Importing first("A\n");
        first.corpus("c.csv", "id,text\n1,a\n");
        Edit edit(first.project, "Accept");
        edit.annotate(DocumentId{1},
                      {.labels = {{nodeAt(first.project, "A")}}, .origin = LabelOrigin::Model});
        edit.commit();
        exportFile(first.project, {ExportKind::Corpus, first.scratch / "out.csv"});
        Importing second;
        importFiles(second.project, {.corpus = first.scratch / "out.csv"});
        QCOMPARE(second.document(1).annotation.origin, LabelOrigin::Model);

        exportFile(first.project, {ExportKind::History, first.scratch / "history.jsonl"});
        const Row last = rowsOf(first.scratch / "history.jsonl").back();
        QCOMPARE(fmt::format("{} {} {} {}", last[3].text, last[5].text, last[6].text, last[7].text),
                 "Accept 1  [\"A\"]");
    }

    void predictionsAreThoseOfTheCurrentRun() {
        Importing into("A > B\nC\n");
        into.corpus("c.csv", "id,text,labels\n1,a,C\n2,b,\n");
        VERIFY_FAILS_WITH(exportFile(into.project, {ExportKind::Predictions, into.scratch / "p.csv"}),
                          "rain");
        const RunId run = beginRun(into.project, {}, *into.project.taxonomy());
        writeScores(into.project, run, PredictionSource::Model, std::array{DocumentId{1}},
                    std::vector<Scores>{{{0, 0.875F}, {1, 0.75F}}});
        completeRun(into.project, run, {}, "{}", true);

        QCOMPARE(exportFile(into.project, {ExportKind::Predictions, into.scratch / "p.csv"}).notes.size(), 1);
        const Row row = rowsOf(into.scratch / "p.csv").front();
        QCOMPARE(fmt::format("{}, {}, {}", row[2].text, row[3].text, row[4].text), "C, A > B, 0.75");
        exportFile(into.project, {ExportKind::Corpus, into.scratch / "tasks.json", "label-studio"});
        const Json tasks = Json::parse(readFile(into.scratch / "tasks.json"));
        QCOMPARE(tasks[0]["predictions"][0]["result"][0]["value"]["taxonomy"].dump(), "[[\"A\",\"B\"]]");
    }

    void aFailedExportKeepsTheOldFile() {
        Importing into;
        into.corpus("c.txt", std::string(40000, 'x'));
        const Path file = into.scratch.write("out.xlsx", "old");
        VERIFY_FAILS_WITH(exportFile(into.project, {ExportKind::Corpus, file}), "32,767");
        QCOMPARE(readFile(file), "old");
        VERIFY_FAILS_WITH(exportFile(into.project, {ExportKind::Corpus, into.project.file(), "csv"}),
                          "is a project");
    }

    void theVerbsCountAndSaveWhatIsSetAside() {
        const Scratch scratch;
        const std::string project = (scratch / "p.taxo").string();
        QCOMPARE(runCli({"import", project, "--corpus", (scratch / "absent.csv").string()}).status, 1);
        QVERIFY(!exists(scratch / "p.taxo"));
        const Outcome done = runCli(
            {"import", project, "--corpus", scratch.write("c.csv", "k,q,c\n1,a,A\n2,,B\n").string(), "--id",
             "k", "--text", "q", "--labels", "c", "--set-aside", (scratch / "aside.csv").string()});
        QCOMPARE(done.out, "Nodes: 1 added.\nRows: 2 read, 1 added, 0 changed, 0 unchanged, 1 set aside.\n");
        QCOMPARE(readFile(scratch / "aside.csv"),
                 "set_aside_line,set_aside_reason,k,q,c\n3,the text is empty.,2,,B\n");
        QCOMPARE(runCli({"export", project, "--taxonomy", (scratch / "t.txt").string()}).status, 0);
        QCOMPARE(readFile(scratch / "t.txt"), "A\n");
        QCOMPARE(runCli({"export", project, "--corpus", (scratch / "c.doc").string()}).status, 2);
    }
};
TAXO_TEST(ExportTest)

}  // namespace taxo::test

#include "export_test.moc"
