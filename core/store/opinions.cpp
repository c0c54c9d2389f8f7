#include "core/store/opinions.h"

#include "core/store/packing.h"

namespace taxo {

void writeOpinions(Project& project, std::span<const Opinion> opinions) {
    Transaction transaction(project.database());
    for (const Opinion& opinion : opinions)
        project.database().run("INSERT OR REPLACE INTO opinions VALUES (?, ?, ?)", opinion.labeller,
                               opinion.document, packed(opinion.labels));
    transaction.commit();
}

std::vector<Opinion> readOpinions(const Project& project) {
    std::vector<Opinion> opinions;
    for (Query row(project.database(), "SELECT * FROM opinions ORDER BY document, labeller"); row.next();)
        opinions.push_back({row.text(0), row.as<DocumentId>(1), unpacked<NodeId>(row.bytes(2))});
    return opinions;
}

}  // namespace taxo
