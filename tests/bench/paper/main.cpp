// Texts a second of the paper's model, measured as baseline.py measures plain PyTorch.
// usage: bench-paper DATASET_FOLDER float32|mixed [tp|la] [gcn|treelstm|none] [cpu|cuda]

#include <sys/resource.h>

#include "core/base/worker_process.h"
#include "core/classifier/validation.h"
#include "core/model/device.h"
#include "core/paper/preset.h"
#include "core/paper/starting_model.h"
#include "core/taxonomy/builder.h"

namespace {
using namespace taxo;

constexpr int kSteps = 8;

TrainingTask readTask(const Path& folder) {
    std::vector<std::string> paths;
    std::ifstream tree = openForReading(folder / "taxonomy.txt");
    for (std::string line; std::getline(tree, line);) paths.push_back(line);
    TrainingTask task{std::make_shared<const Taxonomy>(taxonomyOfPaths(paths))};
    std::ifstream rows = openForReading(folder / "train.jsonl");
    for (std::string line; std::getline(rows, line);) {
        const Json row = Json::parse(line);
        task.train.push_back({row["text"]});
        for (const std::string path : row["labels"])
            task.train.back().labels.push_back(task.taxonomy->findPath(path).value());
    }
    return task;
}

/// The median over random batches, after one to warm up.
double textsPerSecond(std::size_t examples, int size,
                      const std::function<void(std::span<const std::size_t>)>& step) {
    std::mt19937 random(0);
    std::vector<double> rates;
    for (int i = 0; i <= kSteps; ++i) {
        std::vector<std::size_t> rows(size);
        for (std::size_t& row : rows) row = random() % examples;
        const auto start = std::chrono::steady_clock::now();
        step(rows);
        if (i > 0)
            rates.push_back(size /
                            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(rates);
    return rates[kSteps / 2];
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> arguments(argv + 1, argv + argc);
    arguments.resize(5);
    platform::keepFreedMemory();
    const TrainingTask task = readTask(arguments[0]);
    TrainSettings settings = paper::completed(
        {.preset = "paper", .fusion = arguments[2], .structure = arguments[3], .precision = arguments[1]});
    const at::Device device = model::chooseDevice(arguments[4]);
    const auto model = paper::startingModel(task, settings, device);
    const auto texts = model->vocabulary().encode(textsOf(task.train));
    model::Adam adam(model->network().parameters(), settings.paper.learningRate);
    model::Tensors bestEpoch;
    model->network().parameters().copyTo(bestEpoch);
    model::Pass pass = model->pass();
    pass.training = true;

    const double training = textsPerSecond(texts.size(), 64, [&](std::span<const std::size_t> rows) {
        model::TokenBatch batch;
        const at::Tensor targets = at::zeros({std::ssize(rows), task.taxonomy->size()});
        for (const std::size_t row : rows) {
            for (const NodeIndex node : task.taxonomy->withAncestors(task.train[row].labels))
                targets.accessor<float, 2>()[batch.texts()][node] = 1;
            batch.add(texts[row]);
        }
        model->network().learn(batch, targets.to(device), settings.paper.penalty, pass, adam);
    });
    const double prediction = textsPerSecond(texts.size(), 128, [&](std::span<const std::size_t> rows) {
        std::vector<paper::WordIds> batch;
        for (const std::size_t row : rows) batch.push_back(texts[row]);
        model->score(batch);
    });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("{}\n", toLine({{"train_docs_per_s", std::round(training)},
                               {"predict_docs_per_s", std::round(prediction)},
                               {"peak_mib", usage.ru_maxrss / 1024},
                               {"bfloat16", pass.mixed}}));
}
