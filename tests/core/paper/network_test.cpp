#include <hwy/targets.h>

#include "core/kernels/product.h"
#include "core/model/hiagm.h"
#include "core/paper/word_vectors.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

using model::Adam, model::Fusion, model::Hiagm, model::HiagmShape, model::Parameters, model::Pass,
    model::Structure, model::Tensors, model::TokenBatch;

/// Random trees, sizes and texts, through the kernels and through libtorch's operators.
class NetworkTest : public QObject {
    Q_OBJECT

    struct Case {
        HiagmShape shape;
        std::vector<int> parents;
        std::vector<float> priors;
        std::vector<std::vector<int>> texts;
        TokenBatch batch;
        at::Tensor targets;
        Tensors weights;

        explicit Case(int seed) {
            std::mt19937 random(seed);
            at::manual_seed(seed);
            const auto upTo = [&](int most) { return 1 + static_cast<int>(random() % most); };
            shape.text = {
                30, upTo(40), upTo(20), 2 * upTo(10), {upTo(2), 2 + upTo(3)}, seed % 5 == 4 ? 3 : 1};
            shape.structure = std::array{Structure::Gcn, Structure::TreeLstm, Structure::Gcn,
                                         Structure::None}[seed / 2 % 4];
            shape.fusion = seed % 2 == 0 ? Fusion::Propagation : Fusion::TokenAttention;
            shape.nodes = {shape.text.features(), upTo(3), 0.25};
            for (int node = 0, nodes = 2 + upTo(15); node < nodes; ++node) {
                parents.push_back(upTo(node + 1) - 2);
                priors.push_back(static_cast<float>(upTo(10)) / 10);
            }
            for (int count = 1 + upTo(30); count > 0; --count) {
                for (int& id : texts.emplace_back(count % 3 == 0 ? 1 : upTo(40))) id = upTo(30) - 1;
                batch.add(texts.back());
            }
            targets = at::rand({batch.texts(), std::ssize(parents)}).round();
            Hiagm(shape, parents, priors, Parameters()).parameters().copyTo(weights);
            for (auto& [name, weight] : weights) weight += 0.1 * at::randn_like(weight);
        }

        Hiagm network() const {
            Tensors copy;
            for (const auto& [name, weight] : weights) copy[name] = weight.clone();
            return {shape, parents, priors, Parameters(copy, at::kCPU)};
        }
    };

    static double gap(const at::Tensor& a, const at::Tensor& b) { return (a - b).abs().max().item<double>(); }

    static Tensors gradients(const Case& input, const Pass& pass) {
        const Hiagm network = input.network();
        network.loss(network.forward(input.batch, pass).logits, input.targets, 0.01).backward();
        Tensors result;
        for (const auto& [name, weight] : network.parameters().all())
            result[name] = weight.grad().defined() ? weight.grad().to_dense() : at::zeros_like(weight);
        return result;
    }

    static constexpr int kSeeds = 16;

private slots:
    void init() {
        if (!kernels::available()) QSKIP("This build has no oneDNN.");
    }

    void cleanup() { hwy::DisableTargets(0); }

    void kernelsGiveTheOperatorsGradients_data() {
        QTest::addColumn<qint64>("disabled");
        QTest::newRow("widest vectors") << qint64{0};
        QTest::newRow("without AVX-512") << qint64{HWY_AVX2 - 1};
        QTest::newRow("without AVX") << qint64{2 * HWY_AVX2 - 1};
    }

    void kernelsGiveTheOperatorsGradients() {
        QFETCH(qint64, disabled);
        hwy::DisableTargets(disabled);
        for (int seed = 0; seed < kSeeds; ++seed) {
            const Case input(seed);
            const Tensors fused = gradients(input, {.fused = true});
            for (const auto& [name, expected] : gradients(input, {}))
                QVERIFY2(gap(fused.at(name), expected) <= 1e-7 + 1e-3 * expected.abs().max().item<double>(),
                         fmt::format("{}, seed {}", name, seed).c_str());
        }
    }

    void aTextGetsTheSameAloneAsInABatch() {
        const at::NoGradGuard noGradients;
        for (int seed = 0; seed < kSeeds; ++seed) {
            const Case input(seed);
            const Hiagm network = input.network();
            const at::Tensor expected = network.forward(input.batch, {}).logits;
            QCOMPARE_LT(gap(network.forward(input.batch, {.fused = true}).logits, expected), 1e-4);
            for (const Pass pass : {Pass{}, Pass{.fused = true}})
                for (const int text : {0, static_cast<int>(input.texts.size()) - 1}) {
                    TokenBatch alone;
                    alone.add(input.texts[text]);
                    QCOMPARE_LT(gap(network.forward(alone, pass).logits[0], expected[text]), 1e-4);
                }
        }
    }

    void bfloat16StaysClose() {
        const at::NoGradGuard noGradients;
        for (int seed = 0; seed < 4; ++seed) {
            const Case input(seed);
            const at::Tensor exact = input.network().forward(input.batch, {}).logits;
            for (const bool fused : {false, kernels::hasBfloat16()})
                QCOMPARE_LT(
                    gap(input.network().forward(input.batch, {.fused = fused, .mixed = true}).logits, exact),
                    0.03 * (1 + exact.abs().max().item<double>()));
        }
    }

    void aFusedStepMovesTheWeightsAlike() {
        for (const int seed : {0, 1, 6}) {
            const Case input(seed);
            std::array<Tensors, 2> after;
            std::array<double, 2> losses{};
            for (const bool fused : {false, true}) {
                Hiagm network = input.network();
                Adam adam(network.parameters(), 1e-3);
                for (int step = 0; step < 3; ++step)
                    losses[fused] = network.learn(input.batch, input.targets, 0.01, {.fused = fused}, adam);
                network.parameters().copyTo(after[fused]);
            }
            QCOMPARE_LT(std::abs(losses[0] - losses[1]), 1e-4);
            QCOMPARE_GT(gap(after[1].at("classifier.weight"), input.weights.at("classifier.weight")), 2e-3);
            for (const auto& [name, weight] : after[0])
                QVERIFY2((weight - after[1].at(name)).abs().mean().item<double>() < 2e-5, name.c_str());
        }
    }

    void adamAgreesWithLibtorchs() {
        Parameters parameters;
        const at::Tensor ours = parameters.uniform("weight", {37}, 1);
        const at::Tensor theirs = ours.detach().clone().requires_grad_();
        Adam adam(parameters, 0.01);
        torch::optim::Adam reference({theirs}, 0.01);
        for (int step = 0; step < 20; ++step) {
            reference.zero_grad();
            (ours.sin().sum() + theirs.sin().sum()).backward();
            adam.step();
            reference.step();
        }
        QCOMPARE_LT(gap(ours, theirs), 1e-5);
    }

    /// The backward pass draws its masks again, so its slope must be that of the loss under the same seed.
    void dropoutsGradientIsTheLossesSlope() {
        const Pass pass{.training = true, .fused = true};
        Case input(0);
        at::manual_seed(7);
        const Tensors slopes = gradients(input, pass);
        for (const char* name :
             {"words", "transformation.weight", "gcn.0.gates", "gcn.0.edges", "classifier.weight"}) {
            const at::Tensor direction = 2e-3 * slopes.at(name) / slopes.at(name).norm();
            const auto lossAt = [&](double side) {
                const Hiagm network = input.network();
                network.parameters().all().at(name).detach().add_(direction, side);
                at::manual_seed(7);
                return network
                    .loss(network.forward(input.batch, pass).logits.to(at::kDouble),
                          input.targets.to(at::kDouble), 0.01)
                    .item<double>();
            };
            QVERIFY2(
                std::abs((lossAt(1) - lossAt(-1)) / 4e-3 / slopes.at(name).norm().item<double>() - 1) < 0.05,
                name);
        }
        const at::Tensor dropped = model::dropout(at::ones({100'000}), 0.25, pass);
        QCOMPARE_LT(std::abs(dropped.mean().item<double>() - 1), 0.01);
        QCOMPARE_LT(std::abs(dropped.eq(0).sum().item<int>() - 25'000), 600);
    }

    void readsWordVectorsAsPublished() {
        const Scratch scratch;
        const auto vocabulary = paper::Vocabulary::of(std::vector<Example>{{"cat cat food"}}, {});
        const auto read = [&](std::string_view content) {
            return paper::readWordVectors(scratch.write("vectors.txt", content), vocabulary);
        };
        const std::map<int, std::vector<float>> expected{{1, {0.5, -1}}, {2, {2, 0.25}}};
        QVERIFY(read("the 1 1\ncat 0.5 -1\nfood 2 2.5e-1\n").byId == expected);
        QVERIFY(read("4 2\r\ndog 1 1 \r\nCat 0.5 -1 \r\ncat 9 9 \r\nfood 2 0.25 \r\n").byId == expected);
        VERIFY_FAILS_WITH(read("the 1 1\ncat 0.5\n"), "line 2");
        VERIFY_FAILS_WITH(read("dog 1 1\n"), "none of");
    }
};

TAXO_TEST(NetworkTest)

}  // namespace taxo::test

#include "network_test.moc"
