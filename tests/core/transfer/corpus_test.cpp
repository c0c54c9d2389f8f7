#include "core/formats/corpus_reader.h"

#include "core/store/edit.h"
#include "core/store/undo.h"
#include "core/transfer/preview.h"
#include "tests/core/transfer/importing.h"

namespace taxo::test {

class CorpusFileTest : public QObject {
    Q_OBJECT

    static constexpr const char* kPets =
        "Pets > Cats\nPets > Dogs\nMeat & Poultry > Chicken\nMen > Shoes\nWomen > Shoes\n";

private slots:
    void layouts_data() {
        QTest::addColumn<QString>("content");
        QTest::addColumn<bool>("needsTree");
        const auto add = [](const char* file, const char* content, bool needsTree = false) {
            QTest::newRow(file) << content << needsTree;
        };
        add("clean.csv", "text,labels\ntuna,Pets > Cats\nbowl,Pets > Cats; Pets > Dogs\nsock,\n");
        add("excel.csv",
            "\uFEFFOur queries;\r\n;\r\nLabels ; "
            "Text\r\nPets>Cats;\"tuna\"\r\n\"Pets>Cats;Pets>Dogs\";bowl\r\n;\r\n;sock");
        add("slashes.csv", "query,category\rtuna,Pets/Cats\rbowl,Pets/Cats|Pets/Dogs\rsock,\r");
        add("pandas.csv",
            ",text,labels\n0,tuna,['Pets > Cats']\n1,bowl,\"['Pets > Cats', 'Pets > Dogs']\"\n2,sock,\n");
        add("columns.txt", "tuna\tPets\\Cats\t\nbowl\tPets\\Cats\tPets\\Dogs\nsock\t\t\n");
        add("fasttext.txt", "__label__Pets>Cats tuna\n__label__Pets>Cats bowl __label__Pets>Dogs\n\nsock\n");
        add("lines.json",
            "{\"text\": \"tuna\", \"labels\": \"Pets > Cats\"}\n"
            "{\"text\": \"bowl\", \"labels\": [[\"Pets\", \"Cats\"], [\"Pets\", \"Dogs\"]]}\n"
            "{\"text\": \"sock\", \"labels\": NaN}");
        add("neural.json",
            "{\"doc_token\": [\"tuna\"], \"doc_label\": [\"Pets--Cats\"]}\n"
            "{\"doc_token\": [\"bowl\"], \"doc_label\": [\"Pets--Cats\", \"Pets--Dogs\"]}\n"
            "{\"doc_token\": [\"sock\"]}");
        add("studio.json",
            "[{\"id\": 1, \"data\": {\"text\": \"tuna\"}, \"annotations\": [{\"result\": [{\"type\": "
            "\"choices\", \"value\": {\"choices\": [\"Happy\"]}},\n"
            "{\"type\": \"taxonomy\", \"value\": {\"taxonomy\": [[\"Pets\", \"Cats\"]]}}]}, "
            "{\"was_cancelled\": true, \"result\": []}]},\n"
            "{\"id\": 2, \"data\": {\"text\": \"bowl\"}, \"annotations\": [{\"result\": [{\"value\": "
            "{\"taxonomy\": [[\"Pets\", \"Cats\"], [\"Pets\", \"Dogs\"]]}}]}]},\n"
            "{\"id\": 3, \"data\": {\"text\": \"sock\"}, \"annotations\": []}]");
        add("hiagm.json",
            "{\"token\": [\"tuna\"], \"label\": [\"Cats\", \"Pets\"]}\n"
            "{\"token\": [\"bowl\"], \"label\": [\"Pets\", \"Cats\", \"Dogs\"]}\n"
            "{\"token\": [\"sock\"]}",
            true);
        add("long.csv",
            "id,text,label\n1,tuna,Pets > Cats\n2,bowl,Pets > Cats\n3,sock,\n2,bowl,Pets > Dogs\n");
        add("service.json",
            "{\"total\": 3, \"hits\": [{\"text\": \"tuna\", \"labels\": [\"Pets > Cats\"]},\n"
            "{\"text\": \"bowl\", \"labels\": [\"Pets > Cats\", \"Pets > Dogs\"]}, {\"text\": \"sock\"}], "
            "\"next\": null}");
        add("leaves.csv", "text,label\ntuna,CATS\nbowl,\"cats, dogs\"\nsock,\n", true);
    }
    void layouts() {
        QFETCH(QString, content);
        QFETCH(bool, needsTree);
        for (const char* tree : {kPets, needsTree ? kPets : ""}) {
            Importing into(tree);
            QCOMPARE(into.corpus(QTest::currentDataTag(), bytesOf(content)).setAside, 0);
            QCOMPARE(into.documents(), "tuna: Pets > Cats / bowl: Pets > Cats | Pets > Dogs / sock: null");
        }
    }

    void aBareNameThatRepeatsIsAmbiguous() {
        Importing into(kPets);
        const auto report = into.corpus("c.csv", "text,labels\na,Shoes\nb,Women; Shoes\n");
        QCOMPARE(into.documents(), "a: null / b: Women > Shoes");
        QCOMPARE(report.unknownLabels.at(0).candidates,
                 (std::vector<std::string>{"Men > Shoes", "Women > Shoes"}));
    }

    void caseAndSpacesMatterOnlyBetweenNodes() {
        Importing into("Meat & Poultry > Chicken\nUS\nUs\n");
        const auto report = into.corpus("c.csv", "text,labels\na,meat & poultry>chicken \nb,Us\nc,us\n");
        QCOMPARE(into.documents(), "a: Meat & Poultry > Chicken / b: Us / c: null");
        QCOMPARE(report.unknownLabels.at(0).candidates.size(), 2);
    }

    void anUnknownLabelIsListedThenMappedOrAdded() {
        Importing into(kPets);
        const char* rows = "text,labels\na,Pets > Catz\nb,Pets > Catz\nc,Pets > Fish\n";
        const UnknownLabel first = into.corpus("c.csv", rows).unknownLabels.at(0);
        QCOMPARE(std::tuple(first.label, first.count, first.nearest),
                 std::tuple("Pets > Catz", 2, "Pets > Cats"));
        QCOMPARE(into.corpus("c.csv", rows, {.labels = {{{"Pets > Catz", "Pets > Cats"}}, {"Pets > Fish"}}})
                     .changed,
                 3);
        into.corpus("later.csv", "text,labels\nd,pets > catz\n");
        QCOMPARE(into.documents(), "a: Pets > Cats / b: Pets > Cats / c: Pets > Fish / d: Pets > Cats");
    }

    void levelsStopAtAnEmptyCell() {
        Importing into;
        into.corpus("c.csv",
                    "title,brand,l1,l2,l3\ntuna,Acme,Pets,Cats,\nsalt,,\"Salt, Pepper\",A/V,Sizes > 10\n",
                    {.mapping = {.text = {{"Title", "brand"}}}});
        QCOMPARE(into.documents(), "tuna Acme: Pets > Cats / salt: Salt, Pepper > A/V > Sizes \\> 10");
        into.corpus("next.csv", "brand,title,l1,l2,l3\nZed,bone,Pets,,\n");
        QCOMPARE(into.document(3).text, "bone Zed");
    }

    void anIdMeansEveryCopyOfItsNode() {
        Importing into;
        into.corpus("c.jsonl", R"({"text": "a", "labels": [3]})",
                    {.taxonomy = into.scratch.write("t.csv", "id,name,parent\n1,A,\n2,B,\n3,C,1\n3,C,2\n")});
        QCOMPARE(into.documents(), "a: A > C | B > C");
    }

    void valuesStayAsTyped() {
        Importing into;
        into.corpus("c.csv",
                    "id,text,labels\n007,NA,null\n7,\"two\r\nlines\",NA\r\n8,\"red wine\" glass,[]\n");
        into.corpus("c.jsonl", R"({"id": 12345678901234567890123, "text": "null"})");
        QCOMPARE(into.documents(), "NA: null / two\nlines: NA / \"red wine\" glass:  / null: null");
        QVERIFY(into.document(1).annotation.labels && !into.document(4).annotation.labels);
        QCOMPARE(into.document(1).key + " " + into.document(2).key + " " + into.document(4).key,
                 "007 7 12345678901234567890123");
    }

    void anUnclearEncodingIsAskedFor() {
        Importing into;
        VERIFY_FAILS_WITH(into.corpus("c.csv", "text\ntea\ncaf\xE9 noir\n"),
                          "c.csv, line 3: this is not UTF-8");
        into.corpus("c.csv", "text\ncaf\xE9\n", {.corpusOptions = {.encoding = "windows-1252"}});
        into.corpus("wide.txt", std::string_view("\xFF\xFE\x36\x83\n\0", 6));
        QCOMPARE(into.documents(), "café: null / 茶: null");
    }

    void aWorkbookIsReadAsItLooks() {
        Importing into;
        importFiles(into.project, {.corpus = sourceFolder() / "tests/core/transfer/merged.xlsx"});
        QCOMPARE(into.documents(), "tuna: Pets > Cats / bone: Pets > Dogs / steak: Meat");
        QCOMPARE(into.document(1).metadata + into.document(2).metadata,
                 "{\"Day\":\"2024-01-31\",\"Price\":4.1}");
    }

    void publishedFilesAreToldApart() {
        SKIP_WITHOUT_SHARED();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedFolder() / "files"))
            if (entry.is_regular_file() && entry.path().extension() != ".md")
                QVERIFY2(looksLikeTaxonomy(entry) == (entry.path().parent_path().filename() == "taxonomies"),
                         entry.path().c_str());
    }

    void aFailedImportChangesNothing() {
        Importing into;
        const char* rows = "{\"text\": \"a\", \"labels\": [\"A\"]}\n{\"text\": \"b\n";
        VERIFY_FAILS_WITH(into.corpus("c.jsonl", rows), "c.jsonl, line 2: this is not valid JSON");
        VERIFY_FAILS_WITH(into.corpus("c.csv", "text,labels\na,A\nb, c,A\n"), "line 3: it has 3 cells");
        VERIFY_FAILS_WITH(into.corpus("c.csv", "text,labels\na,A\n\"b,A\nc,A\n"),
                          "line 3: a cell opens with a quote");
        QVERIFY(into.documents().isEmpty() && into.project.taxonomy()->empty());
        QCOMPARE(into.corpus("c.jsonl", rows, {.skipBrokenRows = true}).setAsideRows.at(0).line, 2);
    }

    void rowsAreSetAsideWithReasons() {
        Importing into;
        const auto report = into.corpus(
            "c.csv",
            "id;text;weight;split\n1;a;1,5;dev\n1;b;1;\n2;;1;\n3;c;many;\n4;d;1.234;train\n5;e;1;soon\n");
        QCOMPARE(std::tuple(report.read, report.added, report.setAside), std::tuple(6, 2, 4));
        QCOMPARE(std::tuple(into.document(1).weight, into.document(1).split, into.document(2).weight),
                 std::tuple(1.5, Split::Val, 1234));
    }

    void typedSpellingsAndNumbersAreUnderstood() {
        Importing into("Kid's Toys & Games\n");
        into.corpus(
            "c.csv",
            "text,labels,weight,split\na,Kid’s Toys &amp; Games.,\"1,200\",Test.\nb,,35,\nc,,#N/A,\n");
        QCOMPARE(labelsOf(into.project, 1), "Kid's Toys & Games");
        QCOMPARE(std::tuple(into.document(1).weight, into.document(1).split, into.document(3).weight),
                 std::tuple(1200, Split::Test, 1));
    }

    void aColumnOfCountsShowsItsThousands_data() {
        QTest::addColumn<QString>("first");
        QTest::addColumn<QString>("other");
        QTest::addColumn<double>("weight");
        QTest::newRow("points") << "1.309" << "216" << 1309.0;
        QTest::newRow("commas") << "1,309" << "216" << 1309.0;
        QTest::newRow("small weights") << "1.309" << "2" << 1.309;
        QTest::newRow("ungrouped thousands") << "1.309" << "2160" << 1.309;
    }
    void aColumnOfCountsShowsItsThousands() {
        QFETCH(QString, first);
        QFETCH(QString, other);
        Importing into;
        into.corpus("c.csv", QString("text;weight\na;%1\nb;%2\n").arg(first, other).toStdString());
        QTEST(into.document(1).weight, "weight");
    }

    void importingAgainKeepsCorrectionsAndSplits() {
        Importing into(kPets);
        into.corpus("c.csv", "id,text,labels\n1,a,Cats\n2,b,Cats\n3,c,Cats\n", {.split = Split::Train});
        Edit edit(into.project, "Correct");
        edit.annotate(DocumentId{1},
                      {.labels = {{nodeAt(into.project, "Men")}}, .origin = LabelOrigin::Corrected});
        edit.commit();
        const char* rows = "id,text,labels\n1,a,Cats\n2,b,Dogs\n3,c,\n";
        const auto report = into.corpus("new.csv", rows, {.split = Split::Test});
        QCOMPARE(std::tuple(report.changed, report.unchanged, report.keptCorrections), std::tuple(1, 1, 1));
        QCOMPARE(into.documents(), "a: Men / b: Pets > Dogs / c: Pets > Cats");
        QCOMPARE(into.document(2).split, Split::Train);
        VERIFY_FAILS_WITH(into.corpus("test.csv", "id,text\n2,other\n", {.split = Split::Test}),
                          "belongs to another text");
        into.corpus("new.csv", rows, {.overwrite = true});
        QCOMPARE(labelsOf(into.project, 1), "Pets > Cats");
    }

    void anOldFileDoesNotUndoAnEditOfTheTree() {
        Importing into;
        const char* rows = "text,labels\na,Pets/Cats\nb,Pets/Dogs\nc,Pets/Dogs;Pets/Fish\n";
        into.corpus("c.csv", rows);
        const auto tree = into.project.taxonomy();
        Node pets = tree->node(0);
        pets.name = "Animals";
        Edit edit(into.project, "Tidy");
        edit.putNode(pets);
        edit.removeNode(tree->id(2), tree->id(1));
        edit.commit();
        const auto report = into.corpus("c.csv", rows);
        QCOMPARE(std::tuple(report.unchanged, report.nodesAdded), std::tuple(3, 0));
        into.corpus("more.csv", "text,labels\nd,Pets > Dogs\n");
        QCOMPARE(labelsOf(into.project, 4), "Animals > Cats");
    }

    void norDoesAnOldTaxonomyFileOrAnExportFromBetweenTwoEdits() {
        const char* paths = "Pets > Cats\nPets > Dogs\nPets > Fish\n";
        Importing into(paths);
        into.corpus("c.csv", "id,text,labels\n1,a,Pets > Cats\n");
        for (const char* name : {"Animals", "Companions"}) {
            Node top = into.project.taxonomy()->node(0);
            top.name = name;
            Edit edit(into.project, "Rename");
            edit.putNode(top);
            edit.commit();
        }
        Edit edit(into.project, "Merge");
        edit.removeNode(nodeAt(into.project, "Companions > Fish"), nodeAt(into.project, "Companions > Dogs"));
        edit.commit();
        const Path tree = into.scratch.write("tree.txt", paths + std::string("Pets > Birds\n"));
        const auto report =
            into.corpus("c.csv", "id,text,labels\n1,a,Pets > Cats\n2,b,Animals > Fish\n", {.taxonomy = tree});
        QCOMPARE(outlineOf(*into.project.taxonomy()),
                 "Companions | Companions > Cats | Companions > Dogs | Companions > Birds");
        QCOMPARE(into.documents(), "a: Companions > Cats / b: Companions > Dogs");
        QVERIFY(report.warnings.at(0).find("stay so") != std::string::npos);
        QCOMPARE(importFiles(into.project, {.taxonomy = tree, .overwrite = true}).nodesAdded, 5);
    }

    void undoAndRedoKeepWhatWasImportedMeanwhile() {
        Importing into("Pets\n");
        const auto add = [&](NodeId id, const char* name) {
            Edit edit(into.project, "Add");
            edit.putNode({.id = id, .parent = kRootId, .name = name});
            edit.commit();
        };
        add(NodeId{71}, "Toys");
        add(NodeId{72}, "Meat");
        into.corpus("c.csv", "text,labels\na,Meat\n",
                    {.taxonomy = into.scratch.write("more.txt", "Toys > Balls\n")});
        undo(into.project);
        QCOMPARE(undo(into.project).skipped, 1);
        redo(into.project);
        redo(into.project);
        QCOMPARE(into.documents(), "a: Meat");
        QCOMPARE(outlineOf(*into.project.taxonomy()), "Toys | Toys > Balls | Meat | Pets");
    }

    void aFileOfLabelsAloneMayHaveARowForEach() {
        Importing into("Cats\nDogs\n");
        into.corpus("c.csv", "id,text,token\n1,a,kept\n");
        into.corpus("labels.csv", "id,label\n1,Cats\n1,Dogs\n");
        QCOMPARE(into.document(1).annotation.labels.value().size(), 2U);
        QCOMPARE(into.document(1).metadata, "{\"token\":\"kept\"}");
    }

    void wrappedJsonLosesNoRecords() {
        Importing into;
        VERIFY_FAILS_WITH(
            into.corpus("c.json", "{\"train\": [{\"text\": \"a\"}], \"test\": [\n {\"text\": \"b\"}]}"),
            "more JSON follows");
        into.corpus("c.json", "{\"data\": [{\"text\": \"a\"}], \"links\": [{\"rel\": \"next\"}]}");
        into.corpus("d.json", "{\"schema\":{\"fields\":[{\"name\":\"text\"}]},\"data\":[{\"text\":\"b\"}]}");
        QCOMPARE(into.documents(), "a: null / b: null");
    }

    void madeUpIdsMatchOnlyWithinAFile() {
        Importing into;
        into.corpus("a.txt", "x\nx\ny\n");
        QCOMPARE(into.corpus("a.txt", "z\ny\nx\nx\nx\n").added, 2);
        QCOMPARE(into.corpus("b.txt", "x\nx\ny\n").added, 3);
        QCOMPARE(into.document(1).split, into.document(6).split);
    }

    void splitsFollowAGroupOrADate() {
        std::string rows = "text,user,day\n";
        for (int i = 0; i < 100; ++i) rows += fmt::format("t{},u{},{}-01-31\n", i, i % 20, 2099 - i);
        Importing byGroup;
        Importing byDate;
        byGroup.corpus("c.csv", rows, {.mapping = {.group = "user"}});
        byDate.corpus("c.csv", rows, {.mapping = {.date = "day"}});
        for (int i = 0; i < 100; ++i) {
            QCOMPARE(byGroup.document(i + 1).split, byGroup.document(i % 20 + 1).split);
            QCOMPARE(byDate.document(i + 1).split, i < 10 ? Split::Test : i < 20 ? Split::Val : Split::Train);
        }
        VERIFY_FAILS_WITH(byDate.corpus("d.csv", "text,day\na,01/02/2024\n", {.mapping = {.date = "day"}}),
                          "year first");
    }

    void recordsSpanTheChunksThatAreRead() {
        const Scratch scratch;
        const std::string text = fmt::format("{}", fmt::join(std::vector<std::string>(99, "茶\""), ",\n"));
        const std::string quoted = bytesOf(QString::fromStdString(text).replace("\"", "\"\""));
        TextReader reader(scratch.write(
            "c.csv", fmt::format("text,x\n\"{}\",1", fmt::join(std::vector(3000, quoted), "\",1\n\""))));
        int count = 0;
        for (std::string id, read; reader.next(id, read); ++count) QCOMPARE(read, text);
        QCOMPARE(count, 3000);
    }

    void aTextFileIsATextALineForPredicting() {
        const Scratch scratch;
        TextReader reader(scratch.write("q.txt", "{\"text\": 1}\r\n\n__label__a\tb\n\"c"));
        std::vector<std::string> rows;
        for (std::string id, text; reader.next(id, text);) rows.push_back(id + text);
        QCOMPARE(rows, (std::vector<std::string>{"1{\"text\": 1}", "2", "3__label__a\tb", "4\"c"}));
    }

    void publishedFiles_data() {
        QTest::addColumn<QString>("columns");
        QTest::newRow("bigbasket_products_head.csv") << "--text product --labels category,sub_category,type";
        QTest::newRow("kddcup2005_labeler1.txt") << "--text 1 --labels 2,3,4,5,6 --label-columns separate";
        QTest::newRow("mwpd_train_head.json") << "--text Name --labels lvl1,lvl2,lvl3 --id ID";
        QTest::newRow("wands_query.csv") << "--text query --labels query_class --id query_id";
        QTest::newRow("wos_Data_head.txt") << "--text Abstract --labels Domain,area";
    }
    void publishedFiles() {
        SKIP_WITHOUT_SHARED();
        Importing into;
        const auto report =
            importFiles(into.project, {.corpus = sharedFolder() / "files/corpora" / QTest::currentDataTag()});
        QTEST(QString::fromStdString(describe(report.mapping)), "columns");
        QCOMPARE(report.added, report.read);
    }
};
TAXO_TEST(CorpusFileTest)

}  // namespace taxo::test

#include "corpus_test.moc"
