#include "core/store/run_files.h"

namespace taxo {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{16} << 20;

}  // namespace

void writeRunFile(Project& project, RunId run, RunFile file, std::span<const std::string_view> parts) {
    deleteRunFile(project, run, file);
    std::string piece;
    int pieces = 0;
    const auto store = [&] {
        project.database().run("INSERT INTO run_files VALUES (?, ?, ?, ?)", run, file, pieces++, Blob{piece});
        piece.clear();
    };
    for (std::string_view part : parts) {
        while (!part.empty()) {
            const std::string_view taken = part.substr(0, kPieceBytes - piece.size());
            piece += taken;
            part.remove_prefix(taken.size());
            if (piece.size() == kPieceBytes) store();
        }
    }
    if (!piece.empty()) store();
}

std::string readRunFile(const Project& project, RunId run, RunFile file) {
    Database& database = project.database();
    std::string bytes;
    bytes.reserve(
        database.value("SELECT sum(length(bytes)) FROM run_files WHERE run = ? AND file = ?", run, file)
            .value_or(0));
    for (Query row(database, "SELECT bytes FROM run_files WHERE run = ? AND file = ? ORDER BY piece", run,
                   file);
         row.next();)
        bytes += row.bytes(0);
    return bytes;
}

void deleteRunFile(Project& project, RunId run, RunFile file) {
    project.database().run("DELETE FROM run_files WHERE run = ? AND file = ?", run, file);
}

}  // namespace taxo
