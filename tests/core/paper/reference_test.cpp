#include "core/checkpoint/released_model.h"
#include "core/checkpoint/state_dict.h"
#include "core/checkpoint/weights.h"
#include "core/classifier/model_file.h"
#include "core/kernels/product.h"
#include "core/model/stored_tensors.h"
#include "core/paper/paper_model.h"
#include "tests/support/harness.h"
#include "tests/support/scratch.h"

namespace taxo::test {

/// Against the outputs of the authors' release.
class ReferenceTest : public QObject {
    Q_OBJECT

    static Path folder(const QString& variant = {}) {
        return sharedFolder() / "reference" / variant.toStdString();
    }

    static paper::WordIds idsOf(const paper::PaperModel& model, const Json& row) {
        const std::string text = fmt::to_string(fmt::join(row["token"].get<std::vector<std::string>>(), " "));
        return model.vocabulary().ids(model.vocabulary().tokens(text));
    }

    static NodeIndex nodeNamed(const Taxonomy& taxonomy, const std::string& name) {
        return static_cast<NodeIndex>(std::ranges::find(taxonomy.nodes(), name, &Node::name) -
                                      taxonomy.nodes().begin());
    }

    /// A checkpoint in the container from before PyTorch 1.6, whose one tensor is [[1, 3], [2, 4]].
    static std::string tinyCheckpoint(const std::string& function = "torch._utils\n_rebuild_tensor_v2",
                                      char stride = 2) {
        const std::array<float, 4> values{1, 2, 3, 4};
        return std::string("N.N.N.}U\x0astate_dict}U\x01wc") + function +
               "\n((U\x07storagectorch\nFloatStorage\nU\x01kU\x03"
               "cpuK\x04tQK" +
               '\0' + "K\x02K\x02\x86K\x01K" + stride + "\x86tRss.]U\x01ka.\x04" + std::string(7, '\0') +
               std::string(reinterpret_cast<const char*>(values.data()), sizeof values);
    }

private slots:
    void matchesLogitsLossAndGradients_data() {
        QTest::addColumn<QString>("variant");
        QTest::addColumn<bool>("fused");
        for (const char* variant :
             {"tp-gcn", "tp-treelstm", "la-gcn", "la-gcn-top2", "la-treelstm", "flat"}) {
            QTest::addRow("%s, operators", variant) << variant << false;
            if (kernels::available()) QTest::addRow("%s, kernels", variant) << variant << true;
        }
    }

    void matchesLogitsLossAndGradients() {
        SKIP_WITHOUT_SHARED();
        QFETCH(QString, variant);
        QFETCH(bool, fused);
        const model::Pass pass{.fused = fused};
        const TensorFile file = checkpoint::readReleasedModel(folder(variant) / "config.json");
        const ModelHeader header = readHeader(file);
        const auto model = paper::PaperModel::load(file, header.taxonomy, header.settings, at::kCPU);
        const Json expected = Json::parse(readFile(folder(variant) / "expected.json"));

        std::vector<paper::WordIds> texts;
        for (const Json& row : expected["test"]) texts.push_back(idsOf(*model, row));
        const at::Tensor logits = model->logits(texts, pass);  // in one batch, which must change nothing
        for (int text = 0; text < std::ssize(texts); ++text)
            for (const auto& [name, logit] : expected["test"][text]["logits"].items())
                QCOMPARE_LT(std::abs(logits[text][nodeNamed(*header.taxonomy, name)].item<double>() -
                                     logit.get<double>()),
                            1e-4);

        model::TokenBatch batch;
        const at::Tensor targets = at::zeros({8, header.taxonomy->size()});
        std::ifstream rows = openForReading(folder() / "data/train.json");
        for (std::string line; batch.texts() < 8 && std::getline(rows, line);) {
            const Json row = Json::parse(line);
            for (const Json& label : row["label"])
                targets[batch.texts()][nodeNamed(*header.taxonomy, label)] = 1;
            batch.add(idsOf(*model, row));
        }
        const at::Tensor loss =
            model->network().loss(model->network().forward(batch, pass).logits, targets, 0.01);
        QCOMPARE_LT(std::abs(loss.item<double>() - expected["loss_of_first_8_train_rows"].get<double>()),
                    1e-6);

        loss.backward();
        const auto release = checkpoint::readRelease(folder(variant) / "config.json");
        const model::Tensors stated =
            model::loadTensors(readModelFile(folder(variant) / "gradients.safetensors"));
        // Some of our tensors join several of the release's, and each part keeps its own tolerance.
        model::Tensors tolerances;
        for (const auto& [name, gradient] : stated)
            tolerances[name] = at::full_like(gradient, 1e-8 + 1e-3 * gradient.abs().max().item<double>());
        tolerances = checkpoint::convertWeights(tolerances, release);
        const model::Tensors gradients = checkpoint::convertWeights(stated, release);
        QCOMPARE(gradients.size(), model->network().parameters().all().size());
        for (const auto& [name, weight] : model->network().parameters().all())
            QVERIFY2(((weight.grad().to_dense() - gradients.at(name)).abs() <= tolerances.at(name))
                         .all()
                         .item<bool>(),
                     name.c_str());
    }

    void readsBothContainers() {
        SKIP_WITHOUT_SHARED();
        const model::Tensors expected =
            model::loadTensors(readModelFile(folder("tp-gcn") / "weights.safetensors"));
        for (const char* name : {"checkpoint", "checkpoint-pre-1.6"}) {
            const model::Tensors state = checkpoint::readStateDict(folder("tp-gcn") / name);
            QCOMPARE(state.size(), expected.size());
            for (const auto& [key, tensor] : expected) QVERIFY(state.at(key).equal(tensor));
        }
    }

    void refusesAnotherVariantsCheckpoint() {
        SKIP_WITHOUT_SHARED();
        VERIFY_FAILS_WITH(
            checkpoint::readReleasedModel(folder("tp-gcn") / "config.json", folder("la-gcn") / "checkpoint"),
            "doesn't fit");
    }

    void readsStridesAndRefusesDamage() {
        const Scratch scratch;
        const auto read = [&](const std::string& bytes) {
            return checkpoint::readStateDict(scratch.write("checkpoint", bytes));
        };
        const std::string whole = tinyCheckpoint();
        QVERIFY(read(whole).at("w").equal(at::tensor({1.0F, 3.0F, 2.0F, 4.0F}).view({2, 2})));
        for (std::size_t size = 0; size < whole.size(); ++size)
            VERIFY_FAILS_WITH(read(whole.substr(0, size)), "cut short");
        VERIFY_FAILS_WITH(read(tinyCheckpoint("torch._utils\n_rebuild_tensor_v2", 9)), "not a checkpoint");
        VERIFY_FAILS_WITH(read(tinyCheckpoint("builtins\nprint")), "asks to run builtins.print");
    }
};

TAXO_TEST(ReferenceTest)

}  // namespace taxo::test

#include "reference_test.moc"
