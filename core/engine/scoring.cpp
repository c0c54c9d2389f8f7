#include "core/engine/scoring.h"

#include <future>
#include <nlohmann/json.hpp>

#include "core/engine/job.h"
#include "core/store/run_files.h"

namespace taxo::engine {
namespace {

constexpr std::size_t kTextsAtOnce = 8192;
constexpr std::size_t kBytesAtOnce = std::size_t{2} << 20;

/// The texts of the first few documents.
std::vector<std::string> readFirstTexts(const Project& project, std::span<const DocumentId> documents) {
    static const std::string sql = "SELECT text FROM texts WHERE id = ?";
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    std::vector<std::string> texts;
    for (std::size_t bytes = 0;
         texts.size() < std::min(documents.size(), kTextsAtOnce) && bytes < kBytesAtOnce;
         bytes += texts.back().size())
        texts.push_back(project.database().value<std::string>(sql, documents[texts.size()]).value_or(""));
    return texts;
}

}  // namespace

void scoreDocuments(Project& project, RunId run, PredictionSource source, const Classifier& classifier,
                    std::span<const DocumentId> documents, const Progress& progress) {
    // The next chunk is scored while the disk takes this one.
    Project writer = Project::open(project.file());
    std::future<void> writing;
    for (std::size_t done = 0; done < documents.size();) {
        progress(phrase("Predicting"), static_cast<double>(done) / std::ssize(documents));
        std::vector<Scores> scores =
            classifier.scoreInProject(readFirstTexts(project, documents.subspan(done)), project);
        const auto chunk = documents.subspan(done, scores.size());
        done += chunk.size();
        if (writing.valid()) writing.get();
        writing = std::async(std::launch::async, [&, chunk, scores = std::move(scores)] {
            writeScores(writer, run, source, chunk, scores);
        });
    }
    if (writing.valid()) writing.get();
}

void storeModel(Project& project, RunId run, TensorFile& file, const Classifier& classifier,
                const Progress& progress) {
    progress(phrase("Saving"), 0);
    writeRunFile(project, run, RunFile::Model, file.serialise());
    deleteScores(project, run, PredictionSource::Model);  // those of an attempt that was stopped
    scoreDocuments(project, run, PredictionSource::Model, classifier, unscoredDocuments(project, run),
                   progress);
}

Json score(const Job& job) {
    Project project = Project::open(job.projectFile());
    const RunId run = requireRun(project, job.run()).id;
    const auto documents = unscoredDocuments(project, run, parseSplit(job.request.value("split", "")));
    if (!documents.empty())
        scoreDocuments(project, run, PredictionSource::Model, job.runs.open(project.file(), run).classifier,
                       documents, job.progress);
    return {{"run", run}, {"scored", documents.size()}};
}

}  // namespace taxo::engine
