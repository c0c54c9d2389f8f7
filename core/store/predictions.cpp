#include "core/store/predictions.h"

#include "core/base/error.h"
#include "core/store/nodes.h"
#include "core/store/packing.h"

namespace taxo {

void writeScores(Project& project, RunId run, PredictionSource source, std::span<const DocumentId> documents,
                 std::span<const Scores> scores) {
    static const std::string sql = "INSERT OR REPLACE INTO predictions VALUES (?, ?, ?, ?)";
    Transaction transaction(project.database());
    for (std::size_t i = 0; i < documents.size(); ++i)
        project.database().run(sql, run, source, documents[i], packed(scores[i]));
    transaction.commit();
}

void deleteScores(Project& project, RunId run, PredictionSource source) {
    project.database().run("DELETE FROM predictions WHERE run = ? AND source = ?", run, source);
}

bool hasScores(const Project& project, RunId run, PredictionSource source) {
    return project.database()
        .value("SELECT 1 FROM predictions WHERE run = ? AND source = ? LIMIT 1", run, source)
        .has_value();
}

std::vector<DocumentId> unscoredDocuments(const Project& project, RunId run, std::optional<Split> split) {
    Query row(project.database(),
              "SELECT id FROM documents WHERE (?1 IS NULL OR split = ?1) AND NOT EXISTS"
              " (SELECT 1 FROM predictions WHERE run = ?2 AND source = 0 AND document = id) ORDER BY id",
              split, run);
    std::vector<DocumentId> documents;
    while (row.next()) documents.push_back(row.as<DocumentId>(0));
    return documents;
}

RunPredictions::RunPredictions(const Project& project, RunId run)
    : run_(run),
      labeller_(readRunTaxonomy(project, run), project.taxonomy(), readRun(project, run).rule,
                readSuccessors(project)) {}

std::optional<Prediction> RunPredictions::read(const Project& project, DocumentId document,
                                               PredictionSource source) const {
    auto scores = readScores(project, document, source);
    if (!scores) return std::nullopt;
    return labeller_.label(std::move(*scores));
}

std::optional<Scores> RunPredictions::readScores(const Project& project, DocumentId document,
                                                 PredictionSource source) const {
    static const std::string sql =
        "SELECT scores FROM predictions WHERE run = ? AND source = ? AND document = ?";
    Query row(project.database(), sql, run_, source, document);
    if (!row.next()) return std::nullopt;
    Scores scores = unpacked<Score>(row.bytes(0));
    for (const Score& score : scores)
        if (score.node < 0 || score.node >= labeller_.modelTaxonomy().size())
            fail("{}: the predictions of run {} are damaged. Train again.", project.file().string(),
                 number(run_));
    return scores;
}

}  // namespace taxo
