#include "core/encoder/sentence_encoder.h"

#include <ATen/ATen.h>

#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/encoder/fine_tuning.h"
#include "core/model/device.h"
#include "core/store/vectors.h"

namespace taxo::encoder {
namespace {

/// About half a second of work for a thread: progress is reported, and the cache written, after each round.
constexpr std::size_t kRoundSubwordsPerThread = 16'384;

std::shared_ptr<const Runner> runnerFor(Weights weights, at::Device device, const TrainSettings& settings) {
    return std::make_shared<const Runner>(std::move(weights), device, model::fastestPass(device, settings));
}

/// Fills a row for each text, from the cache where it can. Equal texts are encoded once.
class Encoding {
public:
    Encoding(const Runner& runner, std::span<const std::string> texts, Project* project)
        : runner_(runner), project_(project), rowBytes_(runner.weights().shape.width * sizeof(at::Half)) {
        std::unordered_map<std::string_view, int64_t> rows;
        rowOfText_.reserve(texts.size());
        for (const std::string& text : texts) {
            const auto [place, isNew] = rows.emplace(text, rows.size());
            if (isNew) distinct_.push_back(text);
            rowOfText_.push_back(place->second);
        }
        vectors_ = at::empty({std::ssize(distinct_), runner.weights().shape.width}, at::kHalf);
    }

    std::vector<float> run(const Progress& progress) {
        const std::vector<int64_t> missing = readCache();
        for (std::size_t first = 0, count = 0; first < missing.size(); first += count) {
            progress(phrase("Encoding texts"),
                     static_cast<double>(first) / static_cast<double>(missing.size()));
            count = roundSize(std::span(missing).subspan(first));
            encode(std::span(missing).subspan(first, count));
        }
        std::vector<float> result(rowOfText_.size() * vectors_.size(1));
        at::from_blob(result.data(), {std::ssize(rowOfText_), vectors_.size(1)})
            .copy_(vectors_.index_select(0, at::tensor(rowOfText_)));
        return result;
    }

private:
    char* bytesOf(int64_t row) const { return static_cast<char*>(vectors_.data_ptr()) + row * rowBytes_; }

    /// Returns the rows that are left to encode.
    std::vector<int64_t> readCache() {
        std::vector<int64_t> missing(distinct_.size());
        std::iota(missing.begin(), missing.end(), 0);
        if (!project_) return missing;
        const model::Pass& pass = runner_.pass();
        key_ = mixBits(runner_.weights().fingerprint() + pass.mixed + 2 * pass.fused + 4 * pass.integers);
        std::ranges::transform(distinct_, std::back_inserter(hashes_), stableHash);
        readVectors(*project_, key_, hashes_, [&](std::size_t row, std::string_view bytes) {
            if (bytes.size() != rowBytes_) return;
            bytes.copy(bytesOf(missing[row]), rowBytes_);
            missing[row] = -1;
        });
        std::erase(missing, -1);
        return missing;
    }

    std::size_t roundSize(std::span<const int64_t> rows) const {
        constexpr std::size_t kBytesPerSubword = 4;
        const std::size_t maxTokens = runner_.weights().shape.maxTokens;
        std::size_t count = 0;
        for (std::size_t subwords = 0;
             count < rows.size() && subwords < kRoundSubwordsPerThread * threadCount(); ++count)
            subwords += std::min(distinct_[rows[count]].size() / kBytesPerSubword + 2, maxTokens);
        return count;
    }

    void encode(std::span<const int64_t> rows) {
        std::vector<std::string_view> texts;
        for (const int64_t row : rows) texts.push_back(distinct_[row]);
        vectors_.index_copy_(0, at::tensor(at::IntArrayRef(rows.data(), rows.size())),
                             runner_.vectors(texts));
        if (!project_) return;
        std::vector<CachedVector> fresh;
        for (const int64_t row : rows) fresh.push_back({hashes_[row], {bytesOf(row), rowBytes_}});
        writeVectors(*project_, key_, fresh);
    }

    const Runner& runner_;
    Project* project_;
    std::size_t rowBytes_;
    std::vector<std::string_view> distinct_;
    std::vector<int64_t> rowOfText_;
    std::vector<std::uint64_t> hashes_;
    std::uint64_t key_ = 0;
    at::Tensor vectors_;
};

}  // namespace

SentenceEncoder SentenceEncoder::open(const TrainSettings& settings, int maxTokens,
                                      const Progress& progress) {
    const at::Device device = model::chooseDevice(settings.device);
    const std::string name = settings.encoder.empty() ? std::string(kDefaultEncoder) : settings.encoder;
    return {runnerFor(readPretrained(name, maxTokens, progress), device, settings), true};
}

SentenceEncoder SentenceEncoder::load(const TensorFile& file, const TrainSettings& settings) {
    // A model that was trained on a GPU still runs where there is none.
    const at::Device device = model::chooseDevice(settings.device == "cpu" ? "cpu" : "");
    return {runnerFor(Weights::load(file), device, settings), !settings.fineTune};
}

void SentenceEncoder::save(TensorFile& file) const {
    runner_->weights().save(file);
}

int SentenceEncoder::width() const {
    return static_cast<int>(runner_->weights().shape.width);
}

std::vector<std::int32_t> SentenceEncoder::subwordIds(std::string_view text) const {
    return runner_->subwordIds(text);
}

std::vector<float> SentenceEncoder::encode(std::span<const std::string> texts,
                                           const Progress& progress) const {
    return encode(texts, nullptr, progress);
}

std::vector<float> SentenceEncoder::encode(std::span<const std::string> texts, Project* project,
                                           const Progress& progress) const {
    if (texts.empty()) return {};
    return Encoding(*runner_, texts, cacheable_ ? project : nullptr).run(progress);
}

std::vector<VectorPart> SentenceEncoder::parts(std::string_view text) const {
    return runner_->parts(text);
}

SentenceEncoder SentenceEncoder::fineTuned(const TrainingTask& task,
                                           std::span<const float> nodeVectors) const {
    std::vector<std::string> texts;
    std::ranges::transform(task.train, std::back_inserter(texts), &Example::text);
    const std::vector<float> textVectors = encode(texts, task.project, task.progress);
    return {runnerFor(fineTune(*runner_, task, textVectors, nodeVectors), runner_->device(), task.settings),
            false};
}

}  // namespace taxo::encoder
