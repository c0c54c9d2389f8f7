#include "core/review/suspects.h"

#include <random>

#include "core/store/documents.h"
#include "core/store/undo.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

class SuspectsTest : public QObject {
    Q_OBJECT

    /// These come first, and after them 400 rightly labelled texts.
    static Project withPlanted(const Scratch& scratch, std::vector<Sample> samples) {
        const std::vector<std::string> paths{"Pets > Cats", "Pets > Dogs", "Food > Fruit", "Food > Bread",
                                             "Sale"};
        const std::vector<std::vector<std::string>> words{{"kitten", "litter", "catnip", "whiskers"},
                                                          {"puppy", "leash", "kennel", "bark"},
                                                          {"apple", "banana", "cherry", "mango"},
                                                          {"loaf", "bagel", "sourdough", "rye"}};
        std::mt19937 random(1);
        for (int text = 0; text < 400; ++text) {
            const auto& own = words[text % 4];
            Sample sample{fmt::format("{} {} item{}", own[random() % 4], own[random() % 4], random() % 50),
                          {{paths[text % 4]}}};
            if (text % 5 == 0) {
                sample.text += " discount clearance";
                sample.labels->push_back("Sale");
            }
            samples.push_back(sample);
        }
        return makeProject(scratch / "p.taxo", paths, samples);
    }

private slots:
    void findsEachKindAndSuggestsItsFix_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("finding");
        QTest::addColumn<QString>("suggested");
        QTest::newRow("sibling") << "kitten catnip" << "Pets > Dogs" << "wrong path" << "Pets > Cats";
        QTest::newRow("far") << "rye loaf" << "Pets > Dogs" << "wrong path" << "Food > Bread";
        QTest::newRow("shallow") << "banana mango" << "Food" << "too shallow" << "Food > Fruit";
        QTest::newRow("missing") << "puppy leash discount clearance" << "Pets > Dogs" << "missing path"
                                 << "Pets > Dogs; Sale";
    }

    void findsEachKindAndSuggestsItsFix() {
        QFETCH(QString, text);
        QFETCH(QString, label);
        const Scratch scratch;
        const Project project = withPlanted(scratch, {{text.toStdString(), {{label.toStdString()}}}});
        const ReviewQueue all = rankSuspects(project);
        QCOMPARE(all.size(), 401);
        QCOMPARE(number(all.front().document), 1);
        QTEST(QString::fromUtf8(findingName(all.front().finding)), "finding");
        QTEST(QString::fromStdString(describeLabels(*project.taxonomy(), all.front().suggested)),
              "suggested");
        QCOMPARE(all[1].finding, Finding::Sound);
    }

    void copiesOfAWrongLabelDoNotVouchForEachOther() {
        const Scratch scratch;
        const Sample wrong{"apple cherry special", {{"Pets > Cats"}}};
        const ReviewQueue queue = findSuspects(withPlanted(scratch, {wrong, wrong, wrong}));
        QCOMPARE(queue.size(), 3);
    }

    void aPatternIsFixedInOneStepAndAKeptLabelStaysAway() {
        const Scratch scratch;
        const std::vector<std::string> dogs{"Pets > Dogs"};
        Project project = withPlanted(
            scratch,
            {{"kitten litter", dogs}, {"catnip whiskers", dogs}, {"litter whiskers", dogs, Split::Test}});
        const ReviewQueue queue = findSuspects(project);
        QCOMPARE(patternsOf(queue).size(), 1);
        QCOMPARE(patternsOf(queue).front().items.size(), 3);
        const DocumentId kept{1};
        changeAnnotations(project, {&kept, 1}, "Keep", [](Annotation& old) { decide(old, old.labels); });
        QCOMPARE(findSuspects(project).size(), 2);
        QCOMPARE(acceptAll(project, queue, "Fix"), 2);
        QCOMPARE(labelsOf(project, 1), "Pets > Dogs");
        QCOMPARE(labelsOf(project, 3), "Pets > Cats");
        undo(project);
        QCOMPARE(findSuspects(project).size(), 2);
    }

    void tinyProjectsAreRankedToo() {
        const Scratch scratch;
        QVERIFY(rankSuspects(makeProject(scratch / "none.taxo", {"A"}, {{"text", std::nullopt}})).empty());
        QCOMPARE(rankSuspects(makeProject(scratch / "one.taxo", {"A"}, {{"", {{"A"}}}})).size(), 1);
        QCOMPARE(rankSuspects(makeProject(scratch / "test.taxo", {"A", "B"},
                                          {{"b", {{"A"}}, Split::Test}, {"c", std::vector<std::string>()}}))
                     .size(),
                 2);
    }
};

TAXO_TEST(SuspectsTest)

}  // namespace taxo::test

#include "suspects_test.moc"
