#include <nlohmann/json.hpp>

#include "core/encoder/runner.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

using encoder::SentenceEncoder;

class EncoderTest : public QObject {
    Q_OBJECT

    static Path tinyFolder() { return sourceFolder() / "tests/core/encoder/references"; }

    static TrainSettings tiny(const char* family = "bert") {
        return {.device = "cpu", .encoder = tinyFolder() / family};
    }

    static double distance(std::span<const float> a, std::span<const float> b) {
        return std::sqrt(std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                                            [](double x, double y) { return (x - y) * (x - y); }));
    }

    static std::vector<std::string> randomTexts(int count) {
        std::mt19937 random(1);
        std::vector<std::string> texts(count);
        for (std::string& text : texts)
            for (auto left = random() % 80; left > 0; --left)
                text += random() % 20 ? "aeiost chk"[random() % 10] : static_cast<char>(random());
        return texts;
    }

    /// A copy of the tiny BERT in which one file has `from` replaced.
    static TrainSettings altered(const Scratch& scratch, const char* file, std::string_view from,
                                 std::string_view to) {
        std::filesystem::remove_all(scratch / "model");
        std::filesystem::copy(tinyFolder() / "bert", scratch / "model");
        std::string content = readFile(scratch / "model" / file);
        scratch.write(Path("model") / file, content.replace(content.find(from), from.size(), to));
        return {.device = "cpu", .encoder = scratch / "model"};
    }

private slots:
    void matchesTransformers_data() {
        QTest::addColumn<QString>("file");
        const Path folder =
            qEnvironmentVariable("TAXOSCOPE_ENCODER_REFERENCES", tinyFolder().c_str()).toStdString();
        for (const Path& file : std::filesystem::directory_iterator(folder))
            if (file.extension() == ".json") QTest::newRow(file.stem().c_str()) << QString(file.c_str());
    }

    void matchesTransformers() {
        QFETCH(const QString, file);
        const Json reference = Json::parse(readFile(file.toStdString()));
        const auto name = reference["encoder"].get<std::string>();
        const encoder::Weights weights = encoder::readPretrained(
            name.find('/') == name.npos ? (tinyFolder() / name).string() : name, 512, ignoreProgress);
        const auto texts = reference["texts"].get<std::vector<std::string>>();
        const encoder::Runner plain(weights, at::kCPU, {});
        for (std::size_t i = 0; i < texts.size(); ++i) {
            const Json ids = plain.subwordIds(texts[i]);
            QVERIFY2(ids == reference["ids"][i],
                     Json({texts[i], ids, reference["ids"][i]}).dump(-1, ' ', true).c_str());
        }

        const auto expected = reference["vectors"].get<std::vector<std::vector<float>>>();
        const std::vector<std::string_view> some(texts.begin(), texts.begin() + expected.size());
        const bool fused = kernels::available();
        for (const model::Pass pass : {model::Pass{},
                                       {.fused = fused},
                                       {.fused = fused, .mixed = kernels::hasBfloat16()},
                                       {.fused = fused, .integers = true}}) {
            const at::Tensor vectors = encoder::Runner(weights, at::kCPU, pass).vectors(some).to(at::kFloat);
            double worst = 0;
            for (int64_t i = 0; i < vectors.size(0); ++i)
                worst = std::max(worst,
                                 distance(expected[i], {vectors[i].data_ptr<float>(), expected[i].size()}));
            qInfo("fused %d, bfloat16 %d, integers %d: at most %.5f away", pass.fused, pass.mixed,
                  pass.integers, worst);
            QVERIFY(!vectors.isnan().any().item<bool>() && worst < (pass.mixed ? 0.04 : 0.004));
        }
    }

    void aVectorDoesNotDependOnItsBatch() {
        const auto texts = randomTexts(200);
        for (const char* precision : {"", "float32"}) {
            TrainSettings settings = tiny("mpnet");
            settings.precision = precision;
            const auto model = SentenceEncoder::open(settings);
            const std::vector<float> together = model.encode(texts);
            for (std::size_t i = 0; i < texts.size(); ++i)
                QVERIFY(std::ranges::equal(model.encode({&texts[i], 1}),
                                           std::span(together).subspan(i * model.width(), model.width())));
        }
    }

    void partsLieInTheTextAndAddUpToItsVector() {
        for (const char* family : {"bert", "distilbert", "roberta", "xlm-roberta"}) {
            const auto model = SentenceEncoder::open(tiny(family));
            for (const std::string& text : randomTexts(20)) {
                std::vector<float> sum(model.width());
                for (const auto& part : model.parts(text)) {
                    QVERIFY(part.begin <= part.end && part.end <= text.size());
                    std::ranges::transform(sum, part.values, sum.begin(), std::plus());
                }
                QVERIFY(distance(sum, model.encode({&text, 1})) < 0.002);
            }
        }
        const auto parts = SentenceEncoder::open(tiny()).parts("É  猫");
        QCOMPARE(parts.size(), 4);
        QCOMPARE((std::array{parts[1].begin, parts[1].end, parts[2].begin, parts[2].end}),
                 (std::array{0U, 2U, 4U, 7U}));
    }

    void aSavedEncoderGivesTheSameVectors() {
        const auto model = SentenceEncoder::open(tiny("mpnet"), 12);
        TensorFile file;
        model.save(file);
        TensorFile stored = TensorFile::parse(fmt::format("{}", fmt::join(file.serialise(), "")), "m");
        const auto loaded = SentenceEncoder::load(stored, {.device = "cpu"});
        QCOMPARE(loaded.encode(randomTexts(30)), model.encode(randomTexts(30)));
        QCOMPARE(loaded.subwordIds(std::string(1 << 20, '?')).size(), 12);

        stored.add("encoder/layer1.mix.bias", stored.tensor("encoder/layer1.qkv.bias"));
        VERIFY_FAILS_WITH(SentenceEncoder::load(stored, {}), "layer1.mix.bias");
    }

    void cachedVectorsAreTheSameAndNotMadeAgain() {
        const Scratch scratch;
        Project project = makeProject(scratch / "p.taxo", {"A"});
        const auto model = SentenceEncoder::open(tiny());
        int rounds = 0;
        const Progress count = [&](std::string_view, double) { ++rounds; };
        model.encode(randomTexts(20), &project, count);
        QCOMPARE(model.encode(randomTexts(40), &project, count), model.encode(randomTexts(40)));
        QCOMPARE(model.encode(randomTexts(30), &project, count), model.encode(randomTexts(30)));
        QCOMPARE(rounds, 2);
        for (const auto& other : {SentenceEncoder::open(tiny("mpnet")), SentenceEncoder::open(tiny(), 5)})
            QCOMPARE(other.encode(randomTexts(30), &project), other.encode(randomTexts(30)));
    }

    void fineTuningDrawsANodesTextsTogether() {
        const auto model = SentenceEncoder::open(tiny());
        TrainingTask task{.settings = tiny()};
        task.settings.epochs = 30;
        std::vector<std::string> texts = randomTexts(64);
        for (int i = 0; i < 64; ++i) {
            texts[i] = texts[i].substr(0, 4).insert(0, i % 2 ? "cat " : "dog ");
            task.train.push_back({texts[i], {i % 2}});
        }
        const auto gap = [&](const SentenceEncoder& which) {
            const at::Tensor means = at::tensor(which.encode(texts)).view({32, 2, -1}).mean(0);
            return (means[0] - means[1]).norm().item<double>();
        };
        const double before = gap(model);
        const auto names = model.encode(std::vector<std::string>{"dog", "cat"});
        const auto tuned = model.fineTuned(task, names);
        QCOMPARE_GT(gap(tuned), 1.05 * before);
        QCOMPARE(gap(model), before);
        QCOMPARE(model.fineTuned(task, names).encode(texts), tuned.encode(texts));
    }

    void whatIsNotSupportedIsNamed() {
        const Scratch scratch;
        const auto open = [&](auto... change) { SentenceEncoder::open(altered(scratch, change...)); };
        VERIFY_FAILS_WITH(open("config.json", R"("bert")", R"("t5")"), "model type is \"t5\"");
        VERIFY_FAILS_WITH(open("config.json", "gelu", "silu"), "silu activations");
        VERIFY_FAILS_WITH(open("config.json", ": 40", ": 48"), "layer0.widen.weight");
        VERIFY_FAILS_WITH(open("config.json", "hidden_size", "other"), "hidden_size");
        VERIFY_FAILS_WITH(open("config.json", "{", "<"), "not JSON");
        VERIFY_FAILS_WITH(open("tokenizer.json", "BertPreTokenizer", "Digits"), "pre-tokenizer is Digits");
        VERIFY_FAILS_WITH(open("model.safetensors", "F16", "F32"), "cut short");
    }
};

TAXO_TEST(EncoderTest)

}  // namespace taxo::test

#include "encoder_test.moc"
