#include "tests/core/transfer/importing.h"

namespace taxo::test {

class TaxonomyFileTest : public QObject {
    Q_OBJECT

    static TaxonomyFile read(const Path& name, std::string_view content) {
        const Scratch scratch;
        return readTaxonomy(scratch.write(name, content));
    }

    static QString warningOf(const Path& name, std::string_view content) {
        return QString::fromStdString(read(name, content).warnings.at(0));
    }

private slots:
    void layouts_data() {
        QTest::addColumn<QString>("content");
        QTest::addColumn<bool>("hasIds");
        const auto add = [](const char* file, const char* content, bool hasIds = false) {
            QTest::newRow(file) << content << hasIds;
        };
        add("paths.txt", "# Version 2\r\n\r\nPets>Cats > Food \r\nPets > Dogs\r\nMeat");
        add("slashes.txt", "Pets/Cats/Food\nPets/Dogs\nMeat\n");
        add("google.txt", "1 - Pets\n2 - Pets > Cats\n3 - Pets > Cats > Food\n4 - Pets > Dogs\n5 - Meat\n",
            true);
        add("edited.txt",
            "1 - Pets\n2 – Pets > Cats\n3\u00A0-\u00A0Pets > Cats > Food\n4 - Pets > Dogs\n5 — Meat\n", true);
        add("tabs.txt", "1\tPets\n2\tPets > Cats\n3\tPets > Cats > Food\n4\tPets > Dogs\n5\tMeat\n", true);
        add("indented.txt", "Pets\n\tCats\n\t\tFood\n\tDogs\nMeat\n");
        add("bullets.md", "- Pets\n  - Cats\n    - Food\n  - Dogs\n- Meat\n");
        add("headings.md", "# Pets\n## Cats\n- Food\n## Dogs\n# Meat\n");
        add("top-headings.md", "# Pets\n- Cats\n  - Food\n- Dogs\n# Meat\n");
        add("numbered.txt", "1. Pets\n1.1 Cats\n1.1.1 Food\n1.2 Dogs\n2. Meat\n");
        add("hiagm.taxonomy", "Root\tPets\tMeat\nPets\tCats\tDogs\nCats\tFood\n");
        add("edges.csv", "parent,child\nPets,Cats\nCats,Food\nPets,Dogs\n,Meat\n");
        add("parents.csv",
            "Taxonomy\n\nID;Parent ID;Name\n1;0;Pets\n3;2;Food\n2;1.0;Cats\n4;1;Dogs\n5;;Meat\n", true);
        add("bare-parents.csv", "1,Pets,\n2,Cats,1\n3,Food,2\n4,Dogs,1\n5,Meat,\n", true);
        add("names.csv", "name,parent\nPets,\nCats,Pets\nFood,Cats\nDogs,Pets\nMeat,\n");
        add("levels.csv", "Level 1,Level 2,Level 3\nPets,Cats,Food\nPets,Dogs,\nMeat,,\n");
        add("bare-levels.csv", "Pets,Cats,Food\nPets,Dogs,\nMeat,,\n");
        add("stairs.csv", "L1,L2,L3\nPets,,\n,Cats,\n,,Food\n,Dogs,\nMeat,,\n");
        add("keys.json", R"({"Pets": {"Cats": ["Food"], "Dogs": {}}, "Meat": null})");
        add("nested.json",
            R"({"name": "root", "children": [{"name": "Pets", "children": [{"name": "Cats", "children": [{"name": "Food"}]}, {"name": "Dogs"}]}, {"name": "Meat"}]})");
        add("flat.json",
            "{\"version\": 1, \"categories\": [{\"id\": 1, \"name\": \"Pets\", \"parentId\": null}, {\"id\": "
            "2, \"name\": \"Cats\", \"parentId\": 1},\n"
            "{\"id\": 3, \"name\": \"Food\", \"parentId\": 2}, {\"id\": 4, \"name\": \"Dogs\", \"parentId\": "
            "1}, {\"id\": 5, \"name\": \"Meat\"}]}",
            true);
        add("repeated-keys.json", "{\"Pets\": {\"Cats\": [\"Food\"]}, \"Meat\": {}, \"Pets\": [\"Dogs\"]}");
        add("by-id.json",
            "{\"1\": {\"name\": \"Pets\", \"parent\": null}, \"2\": {\"name\": \"Cats\", \"parent\": 1}, "
            "\"3\": {\"name\": \"Food\", \"parent\": 2}, \"4\": {\"name\": \"Dogs\", \"parent\": 1}, \"5\": "
            "{\"name\": \"Meat\", \"parent\": null}}",
            true);
        add("groups.json",
            "{\"version\": \"1\", \"verticals\": [{\"name\": \"Pets\", \"categories\": [{\"id\": 1, "
            "\"name\": \"Pets\", \"parent_id\": null, \"children\": [{\"id\": 2, \"name\": \"Cats\"}]}, "
            "{\"id\": 2, \"name\": \"Cats\", \"parent_id\": 1}, {\"id\": 3, \"name\": \"Food\", "
            "\"parent_id\": 2}, {\"id\": 4, \"name\": \"Dogs\", \"parent_id\": 1}]}, {\"name\": \"Meat\", "
            "\"categories\": [{\"id\": 5, \"name\": \"Meat\", \"parent_id\": null}]}]}",
            true);
        add("children.json", R"({"Root": ["Pets", "Meat"], "Pets": ["Cats", "Dogs"], "Cats": ["Food"]})");
        add("form.xml",
            "<View><Choices><Choice value=\"Happy\"/></Choices><Taxonomy name=\"t\"><Choice "
            "value=\"Pets\"><Choice value=\"Cats\">\n"
            "<Choice value=\"Food\"/></Choice><Choice value=\"Dogs\"/></Choice><Choice "
            "value=\"Meat\"/></Taxonomy></View>");
    }
    void layouts() {
        QFETCH(QString, content);
        QFETCH(bool, hasIds);
        QCOMPARE(outlineOf(read(QTest::currentDataTag(), bytesOf(content)).taxonomy),
                 hasIds ? "Pets [1] | Pets > Cats [2] | Pets > Cats > Food [3] | Pets > Dogs [4] | Meat [5]"
                        : "Pets | Pets > Cats | Pets > Cats > Food | Pets > Dogs | Meat");
    }

    void severalParentsAreUnfolded() {
        const auto file = read("t.ttl",
                               "@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <x:> .\n"
                               ":a skos:prefLabel \"Tiere\"@de, \"Pets\"@en; skos:narrower :c . :b a "
                               "skos:Concept; skos:prefLabel \"Meat\" .\n"
                               ":c skos:prefLabel \"Chicken\"@en-GB; skos:broader :b .");
        QCOMPARE(outlineOf(file.taxonomy),
                 "Pets [x:a] | Pets > Chicken [x:c] | Meat [x:b] | Meat > Chicken [x:c]");
    }

    void anEdgeListFindsItsNames() {
        const Scratch scratch;
        const Path edges = scratch.write("hierarchy.txt", "0\t1\n0\t2\n");
        const Path names = scratch.write("labels.txt", "0\tpets\n1\tcats\n2\tdogs\n");
        for (const Path& file : {edges, names})
            QCOMPARE(outlineOf(readTaxonomy(file).taxonomy), "pets [0] | pets > cats [1] | pets > dogs [2]");
    }

    void aRowThatIsItsOwnParentIsPlaced() {
        const auto file = read(
            "t.csv", "id,parent,name,tier 1,tier 2\n1,,Pets,Pets,\n2,2,Cats,Pets,Cats\n3,3,Meat,Meat,\n");
        QCOMPARE(outlineOf(file.taxonomy), "Pets [1] | Pets > Cats [2] | Meat [3]");
        QCOMPARE(file.warnings.size(), 2);
    }

    void noNodeIsLostToAnother() {
        QCOMPARE(outlineOf(
                     read("t.json", "[{\"id\": 1, \"name\": \"A\"}, {\"id\": 2, \"name\": \"A\"}]").taxonomy),
                 "A [1] | A (2) [2]");
        QCOMPARE(outlineOf(read("t.xml", "<all><c id='1' name='A'/><c id='2' name='A'/></all>").taxonomy),
                 "A [1] | A (2) [2]");
        QCOMPARE(outlineOf(read("t.json", "{\"Pets\": [\"Cats\"], \"Items\": [\"Cups\"]}").taxonomy),
                 "Pets | Pets > Cats | Items | Items > Cups");
        QCOMPARE(outlineOf(read("t.csv", "path,name\nPets > Cats & Dogs,Cats\n").taxonomy),
                 "Pets | Pets > Cats & Dogs | Pets > Cats & Dogs > Cats");
    }

    void faultsNameTheirLine() {
        VERIFY_FAILS_WITH(read("t.csv", "id,parent,name\n1,,A\n2,3,B\n3,2,C\n"),
                          "t.csv, line 3: the parents form a cycle: B > C > B");
        VERIFY_FAILS_WITH(read("t.csv", "id,parent,name\n1,,A\n2,9,B\n"), "line 3: the parent \"9\"");
        VERIFY_FAILS_WITH(read("t.json", "[\n{\"name\": }]"), "line 2");
        VERIFY_FAILS_WITH(read("t.json", "[{\"name\": \"A\", \"children\": [\n{\"name\": null}]}]"),
                          "line 2: a node needs a name");
        VERIFY_FAILS_WITH(read("t.xml", "<View>\n<Choice value=\"A & B\"/></View>"), "line 2");
        VERIFY_FAILS_WITH(read("t.ttl", "@prefix a: <x:> .\na:b a:c ;; ] ."), "line 2");
        VERIFY_FAILS_WITH(read("t.txt", "\n"), "no node");
    }

    void aMissingParentNamesItsLine() {
        const std::string skos = "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n<x:a> s:broader ";
        VERIFY_FAILS_WITH(read("t.ttl", skos + "<x:b> ."), "line 2: the parent x:b of");
        VERIFY_FAILS_WITH(read("t.json",
                               "{\"categories\": [\n{\"id\": 1, \"name\": \"{\"},\n{\"id\": 2, \"name\": "
                               "\"B\", \"parent\": 9}]}"),
                          "line 3: the parent \"9\"");
        // These may be meant.
        QVERIFY(warningOf("t.ttl", skos + "<other:b> .").contains("line 2: the parent other:b"));
        QVERIFY(
            warningOf("t.csv", "name,parent\nPets,\nDogs,Petz\n").contains("line 3: the parent \"Petz\""));
        QVERIFY(warningOf("t.taxonomy", "Root\tA\nX\tB\n").contains("line 2: \"X\" has no parent"));
    }

    void namesThatLookAlikeAreOneNodeOrAWarning() {
        QCOMPARE(outlineOf(read("t.txt", "Café > A\nCafe\u0301 > B\n").taxonomy),
                 "Café | Café > A | Café > B");
        QVERIFY(warningOf("t.txt", "Pets > A\nPETS > B\n")
                    .contains("line 2: \"Pets\" and \"PETS\" are two nodes"));
    }

    void jsonRecordsAreNeverTakenForNames() {
        QCOMPARE(
            outlineOf(read("t.json", "[{\"id\": \"A\", \"name\": null, \"children\": [{\"id\": \"B\"}]}]")
                          .taxonomy),
            "A [A] | A > B [B]");
        VERIFY_FAILS_WITH(read("t.json", "[\n{\"name\": \"\", \"children\": [{\"name\": \"B\"}]}]"),
                          "line 2: a node needs a name");
        const Scratch scratch;
        const Path file = scratch.write("t.json", "[{\"name\": {\"en\": \"Pets\", \"de-DE\": \"Tiere\"}}]");
        QCOMPARE(outlineOf(readTaxonomy(file).taxonomy), "Pets");
        QCOMPARE(outlineOf(readTaxonomy(file, {.language = "de"}).taxonomy), "Tiere");
        QCOMPARE(readTaxonomy(file, {.language = "fr"}).warnings.size(), 1);
    }

    void skosIsTextLikeAnyOther() {
        const Scratch scratch;
        const Path file = scratch.write("t.ttl",
                                        "@prefix s: <http://www.w3.org/2004/02/skos/core#> .\n<x:a> a "
                                        "s:Concept; s:prefLabel \"Caf\xE9\" .");
        QCOMPARE(outlineOf(readTaxonomy(file, {.read = {.encoding = "windows-1252"}}).taxonomy),
                 "Café [x:a]");
    }

    void externalEntitiesAreNotLoaded() {
        const Scratch scratch;
        const Path file = scratch.write(
            "t.rdf",
            fmt::format("<!DOCTYPE r [<!ENTITY e SYSTEM \"file://{}\">]>\n"
                        "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\" "
                        "xmlns:s=\"http://www.w3.org/2004/02/skos/core#\">\n"
                        "<s:Concept rdf:about=\"x:a\"><s:prefLabel>A&e;</s:prefLabel></s:Concept></rdf:RDF>",
                        scratch.write("other.txt", "OTHER").string()));
        QCOMPARE(outlineOf(readTaxonomy(file).taxonomy), "A [x:a]");
    }

    void aSecondTaxonomyOnlyAdds() {
        Importing into("Pets > Cats\nMeat\n");
        const NodeId cats = nodeAt(into.project, "Pets > Cats");
        QCOMPARE(importFiles(into.project,
                             {.taxonomy = into.scratch.write("new.txt", "pets > cats\npets > Dogs\n")})
                     .nodesAdded,
                 1);
        QCOMPARE(outlineOf(*into.project.taxonomy()), "Pets | Pets > Cats | Pets > Dogs | Meat");
        QCOMPARE(nodeAt(into.project, "Pets > Cats"), cats);
    }

    void publishedFiles_data() {
        QTest::addColumn<int>("nodes");
        const std::map<const char*, int> counts{{"google_taxonomy-with-ids.en-US.txt", 5595},
                                                {"google_taxonomy.en-US.txt", 5795},
                                                {"shopify_categories.txt", 10595},
                                                {"iab_content_3.1.tsv", 704},
                                                {"hiagm_wos.taxonomy", 141},
                                                {"hiagm_rcv1.taxonomy", 103},
                                                {"hiagm_nyt.taxonomy", 166}};
        for (const auto& [file, nodes] : counts) QTest::newRow(file) << nodes;
    }
    void publishedFiles() {
        SKIP_WITHOUT_SHARED();
        QTEST(readTaxonomy(sharedFolder() / "files/taxonomies" / QTest::currentDataTag()).taxonomy.size(),
              "nodes");
    }
};
TAXO_TEST(TaxonomyFileTest)

}  // namespace taxo::test

#include "taxonomy_test.moc"
