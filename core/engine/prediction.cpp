#include <future>
#include <nlohmann/json.hpp>

#include "core/base/parallel.h"
#include "core/engine/job.h"
#include "core/engine/prediction_lines.h"
#include "core/engine/presets.h"
#include "core/formats/corpus_reader.h"

namespace taxo::engine {
namespace {

constexpr std::size_t kChunkTexts = 8192;
constexpr std::size_t kChunkBytes = std::size_t{2} << 20;
constexpr std::size_t kLinesPerPiece = 256;

struct Chunk {
    std::vector<std::string> ids;
    std::vector<std::string> texts;
    std::exception_ptr fault;  ///< What stopped the reading. The texts before it still get their lines.
};

Chunk readChunk(TextReader& input) {
    Chunk chunk;
    try {
        std::size_t bytes = 0;
        for (std::string id, text;
             chunk.texts.size() < kChunkTexts && bytes < kChunkBytes && input.next(id, text);) {
            bytes += text.size();
            chunk.ids.push_back(std::exchange(id, {}));
            chunk.texts.push_back(std::exchange(text, {}));
        }
    } catch (...) {
        chunk.fault = std::current_exception();
    }
    return chunk;
}

std::vector<std::string> labelChunk(const Chunk& chunk, const Classifier& classifier,
                                    const PredictionLines& lines) {
    std::vector<Scores> scores = classifier.score(chunk.texts);
    std::vector<std::string> pieces((scores.size() + kLinesPerPiece - 1) / kLinesPerPiece);
    parallelFor(pieces.size(), [&](std::size_t piece, int /*thread*/) {
        for (std::size_t i = piece * kLinesPerPiece;
             i < std::min(scores.size(), (piece + 1) * kLinesPerPiece); ++i)
            lines.append(pieces[piece], chunk.ids[i], chunk.texts[i], std::move(scores[i]));
    });
    return pieces;
}

/// False once the reader has left, as `head` does, which is no failure.
bool writeOut(const std::vector<std::string>& pieces) {
    const auto write = [](const std::string& piece) {
        return std::fwrite(piece.data(), 1, piece.size(), stdout) == piece.size();
    };
    if (std::ranges::all_of(pieces, write) && std::fflush(stdout) == 0) return true;
    if (errno != EPIPE) fail("The output can't be written. Check the free space.");
    return false;
}

TextReader openInput(const Json& request) {
    Mapping mapping;
    if (!request.value("text", Json()).empty())
        mapping.text = request["text"].get<std::vector<std::string>>();
    if (!request.value("id", "").empty()) mapping.id = request["id"].get<std::string>();
    return TextReader(
        request.at("input").get<std::string>(), mapping,
        {request.value("format", ""), request.value("encoding", ""), request.value("sheet", "")});
}

struct Predictor {
    std::unique_ptr<Classifier> classifier;
    Labelling labelling;
};

/// A project is closed again at once, so that a long prediction holds nothing of it.
Predictor openPredictor(const Path& source, std::optional<RunId> wanted) {
    if (Project::looksLikeOne(source)) {
        const Project project = Project::open(source);
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        const Run run = requireRun(project, wanted);
        const TensorFile file = readModelFile(project, run);
        return {loadClassifier(file, readHeader(file)), labellingOf(project, run.id)};
    }
    if (wanted)
        fail<UsageError>("{}: a model file has no runs. Leave out --run, or name a project.",
                         source.string());
    const TensorFile file = readModelFile(source);
    const ModelHeader header = readHeader(file);
    return {loadClassifier(file, header), labellingOf(file, header)};
}

}  // namespace

/// While one chunk is labelled, the next is read and the last is written.
Json predict(const Job& job) {
    const Predictor predictor = openPredictor(job.projectFile(), job.run());
    const PredictionLines lines(predictor.labelling);
    TextReader input = openInput(job.request);
    std::size_t count = 0;
    std::future<bool> writing = std::async(std::launch::deferred, [] { return true; });
    Chunk chunk = readChunk(input);
    while (!chunk.texts.empty()) {
        auto reading = std::async(
            std::launch::async, [&] { return chunk.fault ? Chunk{.fault = chunk.fault} : readChunk(input); });
        std::vector<std::string> pieces = labelChunk(chunk, *predictor.classifier, lines);
        count += chunk.texts.size();
        if (!writing.get()) return Json::object();
        writing = std::async(std::launch::async, writeOut, std::move(pieces));
        chunk = reading.get();
    }
    writing.get();
    if (chunk.fault) std::rethrow_exception(chunk.fault);
    return {{"predicted", count}};
}

}  // namespace taxo::engine
