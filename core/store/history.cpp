#include "core/store/history.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"

namespace taxo {
namespace {

template <class Id, class State>
void forEachChange(const Project& project, StepId step, Subject subject,
                   const std::function<void(const Change<Id, State>&)>& visit) {
    Query row(project.database(), "SELECT id, before, after FROM changes WHERE step = ? AND subject = ?",
              step, subject);
    while (row.next())
        visit(
            {row.as<Id>(0), Json::parse(row.bytes(1)).get<State>(), Json::parse(row.bytes(2)).get<State>()});
}

}  // namespace

StepId historyPosition(const Project& project) {
    return project.database().value<StepId>("SELECT max(id) FROM steps").value_or(StepId{});
}

Step readStep(const Project& project, StepId id) {
    Query row(project.database(),
              "SELECT *, (SELECT count(*) FROM changes WHERE step = ?1 AND subject = 0),"
              " (SELECT count(*) FROM changes WHERE step = ?1 AND subject = 1) FROM steps WHERE id = ?1",
              id);
    if (!row.next()) fail("{}: its history has no step {}.", project.file().string(), number(id));
    return {id, row.text(1), row.text(2), row.as<StepKind>(3), row.text(4), row.integer(5), row.integer(6)};
}

std::vector<NodeChange> nodeChanges(const Project& project, StepId step) {
    std::vector<NodeChange> changes;
    forEachChange<NodeId, StoredNode>(project, step, Subject::Node,
                                      [&](const NodeChange& change) { changes.push_back(change); });
    return changes;
}

void forEachDocumentChange(const Project& project, StepId step,
                           const std::function<void(const DocumentChange&)>& visit) {
    forEachChange(project, step, Subject::Document, visit);
}

std::optional<std::vector<DocumentChange>> fewChangesSince(const Project& project, StepId position) {
    constexpr std::int64_t kMostChanges = 5000;
    std::vector<DocumentChange> changes;
    for (auto id = number(position) + 1; id <= number(historyPosition(project)); ++id) {
        const Step step = readStep(project, StepId{id});
        if (step.kind == StepKind::Import || step.nodes > 0 ||
            std::ssize(changes) + step.documents > kMostChanges)
            return std::nullopt;
        forEachDocumentChange(project, step.id,
                              [&](const DocumentChange& change) { changes.push_back(change); });
    }
    return changes;
}

EditsSince editsSince(const Project& project, StepId position) {
    // With min() or max(), SQLite takes a group's other columns from the same row.
    Query row(project.database(), R"sql(
        WITH first AS (SELECT subject, id, before, min(step) FROM changes WHERE step > ?1 GROUP BY subject, id),
             last AS (SELECT subject, id, after, max(step) FROM changes WHERE step > ?1 GROUP BY subject, id)
        SELECT total(subject = 1 AND split != 2), total(subject = 1 AND split = 2 AND (origin != 2 OR before ->> 'labels' NOT NULL)),
               total(subject = 0)
        FROM first JOIN last USING (subject, id) LEFT JOIN documents USING (id)
        WHERE iif(subject = 0, before != after, before -> 'labels' != after -> 'labels'))sql",
              position);
    row.next();
    return {row.integer(0), row.integer(1), row.integer(2)};
}

}  // namespace taxo
