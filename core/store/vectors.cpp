#include "core/store/vectors.h"

namespace taxo {

void readVectors(const Project& project, std::uint64_t encoder, std::span<const std::uint64_t> texts,
                 const std::function<void(std::size_t, std::string_view)>& found) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    const std::string sql = "SELECT vector FROM vectors WHERE encoder = ? AND text = ?";
    for (std::size_t index = 0; index < texts.size(); ++index)
        if (Query query(project.database(), sql, encoder, texts[index]); query.next())
            found(index, query.bytes(0));
}

void writeVectors(Project& project, std::uint64_t encoder, std::span<const CachedVector> vectors) {
    Transaction transaction(project.database());
    for (const CachedVector& vector : vectors)
        project.database().run("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", encoder, vector.text,
                               Blob{vector.bytes});
    transaction.commit();
}

std::int64_t vectorBytes(const Project& project) {
    return project.database().value("SELECT sum(length(vector)) FROM vectors").value_or(0);
}

std::int64_t freeVectors(Project& project) {
    const std::int64_t bytes = vectorBytes(project);
    project.database().run("DELETE FROM vectors");
    project.shrink();
    return bytes;
}

}  // namespace taxo
