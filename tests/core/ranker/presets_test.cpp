#include <numeric>

#include "core/ranker/preset.h"
#include "core/ranker/scorer.h"
#include "core/shortlist/local.h"
#include "tests/core/ranker/grocery.h"
#include "tests/support/harness.h"

namespace taxo::test {

class PresetsTest : public QObject {
    Q_OBJECT

    static Preset presetOf(const TrainSettings& settings) {
        return settings.preset == "local" ? shortlist::localPreset() : ranker::preset();
    }

    static TrainSettings settingsOf(const std::string& name) {
        const std::string encoder = sourceFolder() / "tests/core/encoder/references/bert";
        const std::map<std::string, TrainSettings> all{
            {"fast", {}},
            {"tp, two layers", {.fusion = "tp", .layers = 2}},
            {"treelstm", {.structure = "treelstm"}},
            {"flat, no names", {.structure = "none", .names = false}},
            {"accurate", {.preset = "accurate", .encoder = encoder}},
            {"fine-tuned", {.preset = "accurate", .epochs = 1, .encoder = encoder, .fineTune = true}},
            {"local", {.preset = "local"}}};
        return all.at(name);
    }

    static std::string bytesOf(const TrainedModel& model) {
        TensorFile file;
        model.classifier->save(file);
        return fmt::to_string(fmt::join(file.serialise(), ""));
    }

    static std::vector<std::string> oddTexts() {
        std::vector<std::string> texts{
            "", "?!", "chicken", "fresh gouda and steak", "\xff\xfe milk", std::string(50'000, 'a')};
        std::mt19937 random(1);
        for (int count = 0; count < 150; ++count)
            texts.push_back(groceries_.train[random() % 500].text + groceries_.train[count].text);
        for (int count = 0; count < 3000; ++count) texts.back() += fmt::format(" w{}", count);
        return texts;
    }

    static QString labels(const TrainedModel& model, const std::string& text) {
        const Taxonomy& tree = *groceries_.taxonomy;
        const NodeSet nodes = decode(tree, model.classifier->score({&text, 1}).front(), model.rule);
        return QString::fromStdString(fmt::to_string(fmt::join(tree.paths(nodes), " | ")));
    }

    static void verifyAlike(const Scores& left, const Scores& right) {
        for (const Score& score : left)
            QVERIFY(std::abs(score.probability - probabilityOf(right, score.node)) <
                    (score.probability > 0.011F ? 1e-4F : 0.011F));
    }

    static inline const TrainingTask groceries_ = groceryTask();
    TrainedModel fast_ = ranker::preset().train(groceries_);

private slots:
    void everyVariantKeepsThePromises_data() {
        QTest::addColumn<QString>("name");
        for (const char* name :
             {"fast", "tp, two layers", "treelstm", "flat, no names", "accurate", "fine-tuned", "local"})
            QTest::newRow(name) << name;
    }
    void everyVariantKeepsThePromises() {
        QFETCH(QString, name);
        TrainingTask task = groceries_;
        task.settings = settingsOf(name.toStdString());
        const TrainedModel model = presetOf(task.settings).train(task);
        QCOMPARE(labels(model, "organic brisket"), "Food > Meat > Beef");
        QCOMPARE(labels(model, ""), "");
        QVERIFY(bytesOf(model) == bytesOf(presetOf(task.settings).train(task)));

        const auto loaded = presetOf(task.settings)
                                .load(TensorFile::parse(bytesOf(model), "m"), task.taxonomy, model.settings);
        const std::vector<std::string> texts = oddTexts();
        const std::vector<Scores> together = model.classifier->score(texts);
        for (std::size_t text = 0; text < texts.size(); ++text) {
            verifyAlike(together[text], loaded->score({&texts[text], 1}).front());
            for (const auto [node, probability] : together[text]) {
                const NodeIndex parent = task.taxonomy->parent(node);
                QVERIFY(probability >= 0 && probability <= 1);
                QVERIFY(name == "local" || parent == kRoot ||
                        probability <= probabilityOf(together[text], parent));
            }
        }
        const Explanation explanation = loaded->explain(texts[3], 50, {});
        QCOMPARE(explanation.nodes.size(), task.taxonomy->size());
        Scores explained;
        for (const NodeExplanation& node : explanation.nodes)
            explained.push_back({node.node, node.probability});
        verifyAlike(explained, together[3]);
    }

    void labelsAsPeopleExpect_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("several paths") << "fresh chicken" << "Food > Meat > Poultry | Pets > Cat Food";
        QTest::newRow("an inner node") << "best creamery" << "Food > Dairy";
        QTest::newRow("a shallow leaf") << "SHAMPOO" << "Soap";
        QTest::newRow("belongs nowhere") << "opening hours" << "";
        QTest::newRow("a typo") << "mozarela" << "Food > Dairy > Cheese";
        QTest::newRow("no spaces") << "我想买新鲜牛奶" << "Food > Dairy > Milk";
        QTest::newRow("another ending") << "Молока" << "Food > Dairy > Milk";
        QTest::newRow("only a name") << "large aquarium" << "Pets > Aquarium";
        QTest::newRow("only a description") << "millet for parrots" << "Pets > Birds";
        QTest::newRow("unknown") << "zxqv wvvpk" << "";
    }
    void labelsAsPeopleExpect() {
        QFETCH(QString, text);
        QTEST(labels(fast_, text.toStdString()), "expected");
    }

    void onePathInGivesOnePathOut() {
        QVERIFY(!labels(ranker::preset().train(groceryTask(false)), "cheddar steak baguette").contains("|"));
    }

    void theLikeliestLeafIsRightAsOftenAsItSays() {
        TrainingTask task = groceryTask(false);
        const Taxonomy& tree = *task.taxonomy;
        std::mt19937 random(1);
        for (auto* examples : {&task.train, &task.val}) {
            for (int copy = 0; copy < 1500; ++copy) examples->push_back(task.train[random() % 500]);
            for (Example& example : *examples) example.text += fmt::format(" {}", random());
        }
        for (auto* examples : {&task.train, &task.val})
            for (Example& example : *examples)
                if (random() % 4 == 0) example.labels = groceries_.val[random() % 100].labels;
        const std::vector<Example> unseen(task.val.begin() + 800, task.val.end());
        task.val.resize(800);

        const TrainedModel model = ranker::preset().train(task);
        double excess = 0;
        for (const Example& example : unseen) {
            const Scores scores = model.classifier->score({&example.text, 1}).front();
            if (const Score* leaf = ranker::likeliestLeaf(tree, scores))
                excess +=
                    leaf->probability - static_cast<double>(std::ranges::count(example.labels, leaf->node));
        }
        QVERIFY2(std::abs(excess / std::ssize(unseen)) < 0.04, qPrintable(QString::number(excess)));
    }

    void namesAloneGiveSuggestions_data() {
        QTest::addColumn<int>("examples");
        for (const int count : {0, 1, 10}) QTest::addRow("%d examples", count) << count;
    }
    void namesAloneGiveSuggestions() {
        QFETCH(int, examples);
        const TrainedModel model = ranker::preset().train(
            {groceries_.taxonomy, {groceries_.train.begin(), groceries_.train.begin() + examples}});
        QCOMPARE(labels(model, "blue cheeses"), "Food > Dairy > Cheese");
        QCOMPARE(labels(model, "millet for budgies"), "Pets > Birds");
        QCOMPARE(labels(model, "zxqv"), "");
    }

    void trafficSettlesADispute() {
        for (const std::string heavy : {"Soap", "Food > Bread"}) {
            TrainingTask task = groceries_;
            for (int copy = 0; copy < 3; ++copy)
                for (const std::string path : {"Soap", "Food > Bread"})
                    task.train.push_back(
                        {"loaf", {*task.taxonomy->findPath(path)}, path == heavy ? 50.0F : 1.0F});
            QCOMPARE(labels(ranker::preset().train(task), "loaf"), heavy.c_str());
        }
    }

    void explanationsPointAtTheRightWord() {
        const NodeIndex cheese = *groceries_.taxonomy->findPath("Food > Dairy > Cheese");
        const NodeExplanation node = fast_.classifier->explain("cheap gouda large", 0, {cheese}).nodes.at(0);
        QCOMPARE(std::ranges::max_element(node.attention) - node.attention.begin(), 1);
        QCOMPARE(std::ranges::max_element(node.evidence) - node.evidence.begin(), 1);
        QCOMPARE(std::accumulate(node.attention.begin(), node.attention.end(), 0.0F), 1.0F);
        QVERIFY(node.fromParent != 0 && node.fromChildren == 0);
        const EdgeWeights edge = fast_.classifier->edges()[cheese];
        QVERIFY(edge.down && *edge.down != edge.prior && std::abs(*edge.down - edge.prior) < 0.3F);
        QVERIFY(QString("cheddar gouda mozzarella cheese")
                    .contains(fast_.classifier->strongestWords(cheese, 1).at(0).word.c_str()));
    }

    void aChangedByteNeverCrashes() {
        const std::string bytes = bytesOf(fast_);
        std::mt19937 random(1);
        int refused = 0;
        for (int trial = 0; trial < 300; ++trial) {
            std::string damaged = bytes;
            damaged[random() % damaged.size()] = static_cast<char>(random());
            refused += !errorOf([&] {
                            ranker::preset()
                                .load(TensorFile::parse(damaged, "m"), groceries_.taxonomy, fast_.settings)
                                ->explain("fresh chicken", 50, {});
                        }).isEmpty();
        }
        QVERIFY(refused > 0);
    }

    void wrongRequestsSayWhatToDo() {
        VERIFY_FAILS_WITH(shortlist::localPreset().train({groceries_.taxonomy}),
                          "needs labelled training texts");
        VERIFY_FAILS_WITH(
            ranker::preset().train({.taxonomy = groceries_.taxonomy, .settings = {.fineTune = true}}),
            "'accurate'");
    }
};

TAXO_TEST(PresetsTest)

}  // namespace taxo::test

#include "presets_test.moc"
