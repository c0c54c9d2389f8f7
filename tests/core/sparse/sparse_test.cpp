#undef slots  // A Qt keyword from the precompiled header, and a plain name in the code under test.

#include <numeric>
#include <random>

#include "core/shortlist/calibration.h"
#include "core/shortlist/rule_choice.h"
#include "core/sparse/arrays.h"
#include "core/sparse/reader.h"
#include "core/taxonomy/builder.h"
#include "tests/support/harness.h"

namespace taxo::test {

using namespace sparse;

class SparseTest : public QObject {
    Q_OBJECT

    /// Each node has a word of its own, among shared ones.
    struct Toy {
        explicit Toy(NodeIndex nodeCount) {
            std::mt19937 random(1);
            for (NodeIndex text = 0; text < 4 * nodeCount; ++text) {
                const NodeIndex node = text % nodeCount;
                texts.push_back(
                    fmt::format("filler{} {} filler{}", random() % 30, wordOf(node), random() % 30));
                nodes.addRow({&node, 1});
            }
            const std::vector<std::string_view> views(texts.begin(), texts.end());
            const auto vocabulary =
                std::make_shared<const Vocabulary>(views, std::span<const std::string_view>());
            const TextVectors vectors(*vocabulary, views);
            const std::vector<float> costs(texts.size(), 1);
            std::vector<LeftOut> folds{LeftOut(texts.size())};
            for (std::size_t text = 0; text < texts.size(); text += nodeCount) folds[0][text] = true;
            for (LinearModel& linear :
                 fitLinear({vectors, nodes, costs, nodeCount}, folds, 1, ignoreProgress))
                models.push_back({vocabulary,
                                  std::make_shared<NameVectors>(nameVectors(vectors, 0, nodeCount)),
                                  std::move(linear)});
        }

        std::vector<std::string> texts;
        Rows<NodeIndex> nodes;
        std::vector<NgramModel> models;  ///< Without the texts of node 0, and with them.
    };

    static std::string wordOf(NodeIndex node) {
        std::mt19937 random(node);
        std::string word(8, ' ');
        for (char& letter : word) letter = static_cast<char>('a' + random() % 26);
        return word;
    }

    static NodeIndex bestNode(Reader& reader, const std::string& text) {
        reader.read(tokenize(text));
        return static_cast<NodeIndex>(std::ranges::max_element(reader.margins()) - reader.margins().begin());
    }

private Q_SLOTS:
    void everyNodeIsLearnt_data() {
        QTest::addColumn<int>("nodes");
        QTest::newRow("part of a block") << 5;
        QTest::newRow("all texts in each block") << 100;
        QTest::newRow("rivals only") << 1500;
    }
    void everyNodeIsLearnt() {
        QFETCH(int, nodes);
        const Toy toy(nodes);
        Reader reader(toy.models.back());
        for (NodeIndex node = 0; node < nodes; ++node)
            QCOMPARE(bestNode(reader, "filler3 " + wordOf(node)), node);
    }

    void aFoldLearnsNothingOfItsTexts() {
        const Toy toy(20);
        Reader reader(toy.models.front());
        reader.read(tokenize(toy.texts[0]));
        QCOMPARE(reader.margins()[0], -1.0F);
    }

    void tokensAndBiasAddUpToTheMargin() {
        const Toy toy(20);
        Reader reader(toy.models.back());
        reader.read(tokenize(toy.texts[3] + " " + toy.texts[3] + " new " + toy.texts[4]));
        for (NodeIndex node = 0; node < 20; ++node) {
            const std::vector<float> parts = reader.tokenMargins(node);
            const float sum =
                std::accumulate(parts.begin(), parts.end(), toy.models.back().linear.bias[node]);
            QVERIFY(std::abs(sum - reader.margins()[node]) < 1e-5F);
        }
    }

    void forgettingWordsChangesNothing() {
        const Toy toy(1500);
        Reader reader(toy.models.back());
        reader.read(tokenize(toy.texts[7]));
        const std::vector<float> before(reader.margins().begin(), reader.margins().end());
        for (int word = 0; word < 120'000; ++word) {
            reader.read(tokenize(std::to_string(word)));
            if (word % 10'000 != 0) continue;
            reader.read(tokenize(toy.texts[7]));
            QVERIFY(std::ranges::equal(before, reader.margins()));
        }
    }

    void aWordScoresAlikeBeforeAndAfterItIsKept() {
        const Toy toy(1500);
        Reader fresh(toy.models.back());
        fresh.read(tokenize(toy.texts[7]));
        Reader crowded(toy.models.back());
        for (int word = 0; word < 9000; ++word) crowded.read(tokenize(std::to_string(word / 3)));
        for (int meeting = 0; meeting < 10; ++meeting) {
            crowded.read(tokenize(toy.texts[7]));
            QVERIFY(std::ranges::equal(fresh.margins(), crowded.margins()));
            QCOMPARE(crowded.tokenMargins(7), fresh.tokenMargins(7));
        }
    }

    void aFeatureKeepsItsLargestWeights() {
        const std::vector<FeatureWeight> weights{{0, {0, 9}}, {0, {1, -20}}, {0, {2, 30}}, {1, {1, 6}}};
        WeightIndex index(2, {&weights, 1});
        index.keepLargest(2);
        QCOMPARE(index.at(0, 0), 0.0F);
        QCOMPARE(index.at(0, 1), -20 * Weight::kStep);
        QCOMPARE(index.at(0, 2), 30 * Weight::kStep);
        QCOMPARE(index.at(1, 1), 6 * Weight::kStep);
    }

    void weightsSurviveTheFile() {
        std::mt19937 random(2);
        std::vector<FeatureWeight> weights;
        for (std::uint32_t column = 0; column < 1'000'000; column += 1 + random() % 5000)
            weights.push_back({static_cast<std::uint32_t>(random() % 9),
                               Weight(column, static_cast<int>(random() % 2047) - 1023)});
        TensorFile file;
        WeightIndex(10, {&weights, 1}).save(file, "w");
        const WeightIndex loaded(file, "w", 10, 1'000'000);
        for (const auto& [feature, weight] : weights)
            QCOMPARE(loaded.at(feature, weight.column()), weight.steps() * Weight::kStep);
        VERIFY_FAILS_WITH(WeightIndex(file, "w", 10, 1000), "is damaged");
        VERIFY_FAILS_WITH(WeightIndex(file, "w", 11, 1'000'000), "is damaged");
    }

    void calibrationFindsTheTrueLine() {
        std::mt19937 random(3);
        std::uniform_real_distribution<float> uniform;
        std::vector<shortlist::Outcome> outcomes(20'000);
        for (auto& [score, right] : outcomes) {
            score = 10 * uniform(random) - 5;
            right = uniform(random) < shortlist::sigmoid(0.5F * score - 1);
        }
        const shortlist::Calibration line = shortlist::calibrate(outcomes);
        QVERIFY(std::abs(line.slope - 0.5F) < 0.04F && std::abs(line.shift + 1) < 0.07F);
        QCOMPARE(shortlist::calibrate({})(2), 2.0F);
    }

    void theRuleFollowsTheValidationTexts() {
        const Taxonomy taxonomy = taxonomyOfPaths({"A", "B", "C"});
        const std::vector<Example> examples(50, {"", {0, 1}});
        shortlist::Trial trial;
        for (const Example& example : examples)
            trial.add(example.labels, {{0, 0.9F}, {1, 0.32F}, {2, 0.03F}});
        const DecisionRule rule = chooseRule(taxonomy, shortlist::LabelStatistics(taxonomy, examples), trial);
        QCOMPARE(trial.metrics(taxonomy, rule).microF1, 100.0);
    }

    void aRareNodeHasItsOwnThreshold() {
        const DecisionRule rule{.threshold = 0.5F, .thresholdPercent = {100, 100, 40}};
        QCOMPARE(decode(taxonomyOfPaths({"A", "B", "C"}), {{0, 0.9F}, {1, 0.3F}, {2, 0.3F}}, rule),
                 (NodeSet{0, 2}));
        QVERIFY(Json(rule).get<DecisionRule>() == rule);
        const DecisionRule onePath{.threshold = 1, .bestPathFloor = 0.1F, .thresholdPercent = {100, 40}};
        QCOMPARE(decode(taxonomyOfPaths({"A", "B"}), {{0, 0.55F}, {1, 0.45F}}, onePath), NodeSet{1});
        QCOMPARE(decode(taxonomyOfPaths({"A", "B"}), {{0, 0.8F}, {1, 0.2F}}, onePath), NodeSet{0});
    }

    void pruningKeepsTheBestAndTheirAncestors() {
        const Taxonomy taxonomy =
            taxonomyOfPaths({"A > a", "A > b", "A > c", "B > d", "B > e", "C > f", "D > g"});
        Scores scores;
        for (NodeIndex node = 0; node < taxonomy.size(); ++node)
            scores.push_back({node, node == 10 ? 0.005F : 0.001F / static_cast<float>(node + 1)});
        NodeSet kept;
        for (const Score& score : pruned(taxonomy, scores)) kept.push_back(score.node);
        QCOMPARE(kept, (NodeSet{0, 1, 2, 3, 4, 5, 9, 10}));
    }
};

TAXO_TEST(SparseTest)

}  // namespace taxo::test

#include "sparse_test.moc"
