#include "core/editing/migration.h"

#include "core/store/documents.h"
#include "core/store/history.h"
#include "core/taxonomy/builder.h"
#include "core/taxonomy/path.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class MigrationTest : public QObject {
    Q_OBJECT

    static Taxonomy withIds(const std::vector<std::pair<std::string, std::string>>& rows) {
        TaxonomyBuilder builder;
        for (const auto& [id, path] : rows) builder.path(parsePath(path)).externalId = id;
        return builder.build();
    }

    static QStringList listed(const Migration& migration) {
        QStringList lines;
        for (const NodeDifference& change : differences(migration))
            lines << QString::fromStdString(fmt::format(
                "{} {}", kindName(change.kind),
                change.old ? migration.old->path(*change.old) : migration.next.path(*change.next)));
        return lines;
    }

    static bool waits(const Project& project, int document) {
        return readDocument(project, DocumentId{document}).annotation.displaced;
    }

private slots:
    void externalIdsWinOverPaths() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"A", "B"}, {{"a", {{"A"}}}, {"b", {{"B"}}}});
        applyMigration(project, planMigration(project, withIds({{"1", "A"}, {"2", "B"}})), "Ids");
        QCOMPARE(applyMigration(project, planMigration(project, withIds({{"1", "B"}, {"2", "A"}})), "Swap"),
                 0);
        QCOMPARE(labelsOf(project, 1), "B");
        QCOMPARE(labelsOf(project, 2), "A");
    }

    void proposesAndSendsDoubtsToReview() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo",
                                      {"Pets > Cats > Litter", "Pets > Cats > Toys", "Pets > Ferrets",
                                       "Food > Tofu", "Food > Cookies", "Food > Crackers", "Vegan", "Misc"},
                                      {{"clay", {{"Pets > Cats > Litter"}}},
                                       {"ferret", {{"Pets > Ferrets"}}},
                                       {"tofu", {{"Food > Tofu"}}},
                                       {"stuff", {{"Misc"}}},
                                       {"ritz", {{"Food > Crackers"}}}});
        const Migration migration = planMigration(
            project, taxonomyOfPaths({"Pets > Felines > Litter", "Pets > Felines > Toys", "Pets > Fish",
                                      "Food > Cookies & Crackers", "Vegan > Tofu"}));
        QCOMPARE(listed(migration),
                 QStringList({"added Pets > Fish", "renamed Pets > Cats", "renamed Food > Crackers",
                              "moved Food > Tofu", "merged Food > Cookies", "removed Pets > Ferrets",
                              "removed Misc"}));
        QCOMPARE(applyMigration(project, migration, "New version"), 4);
        QCOMPARE(labelsOf(project, 1), "Pets > Felines > Litter");
        QCOMPARE(labelsOf(project, 2), "Pets");
        QCOMPARE(labelsOf(project, 3), "Vegan > Tofu");
        QCOMPARE(labelsOf(project, 4), "null");
        QCOMPARE(labelsOf(project, 5), "Food > Cookies & Crackers");
        QVERIFY(!waits(project, 1) && waits(project, 2) && waits(project, 4));
    }

    void aCommonNameIsNotTakenForAMove() {
        const Scratch scratch;
        const Project project = makeProject(scratch / "p.taxo", {"Men > Other", "Kids > Other", "Women"});
        QCOMPARE(listed(planMigration(project, taxonomyOfPaths({"Men", "Kids > Other", "Women > Other"}))),
                 QStringList({"added Women > Other", "removed Men > Other"}));
    }

    void sharedWordsAreNotTakenForARename() {
        const Scratch scratch;
        const Project project =
            makeProject(scratch / "p.taxo", {"Home > Paint Removers", "Home > Disc Golf Discs"});
        QCOMPARE(listed(planMigration(project, taxonomyOfPaths({"Home > Paint", "Home > Disc Golf Bags"})))
                     .filter("removed")
                     .size(),
                 2);
    }

    void theSameTreeChangesNothing() {
        const Scratch scratch;
        const std::vector<std::string> paths{"A > B", "A > C", "D"};
        Project project = makeProject(scratch / "p.taxo", paths);
        applyMigration(project, planMigration(project, taxonomyOfPaths(paths)), "Same");
        QCOMPARE(number(historyPosition(project)), 1);
    }
};

TAXO_TEST(MigrationTest)

}  // namespace taxo::test

#include "migration_test.moc"
