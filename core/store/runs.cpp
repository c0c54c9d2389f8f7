#include "core/store/runs.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/store/shared_trees.h"

namespace taxo {
namespace {

constexpr std::string_view kCurrentRunSetting = "current_run";

constexpr const char* kSelectRuns =
    "SELECT *, (SELECT total(length(bytes)) FROM run_files WHERE run = id AND file = 0),"
    " (SELECT total(length(bytes)) FROM run_files WHERE run = id AND file = 1)"
    " FROM runs WHERE ?1 IS NULL OR id = ?1 ORDER BY id";
constexpr int kRunColumns = 10;

/// Node by node, since a large tree as one JSON value takes ten times the memory of its text.
std::vector<Node> parseNodes(std::string_view list) {
    std::vector<Node> nodes;
    const auto take = [&nodes](int, Json::parse_event_t event, const Json& value) {
        if (event == Json::parse_event_t::object_end) nodes.push_back(value.get<Node>());
        return event != Json::parse_event_t::object_end;
    };
    std::ignore = Json::parse(list, take);
    return nodes;
}

std::vector<Run> selectRuns(const Project& project, std::optional<RunId> only) {
    Query row(project.database(), kSelectRuns, only);
    std::vector<Run> runs;
    while (row.next())
        runs.push_back({row.as<RunId>(0), row.text(1), row.text(2), row.as<RunState>(3), row.as<StepId>(4),
                        row.text(5), Json::parse(row.bytes(6)).get<DecisionRule>(), row.text(7),
                        row.integer(8), row.integer(9)});
    return runs;
}

}  // namespace

RunId beginRun(Project& project, const Run& run, const Taxonomy& modelTaxonomy) {
    Database& database = project.database();
    Transaction transaction(database);
    database.run("INSERT INTO runs VALUES (NULL, ?, strftime('%Y-%m-%dT%H:%M:%SZ'), ?, ?, ?, ?, ?)", run.name,
                 RunState::Unfinished, run.historyPosition, run.settings, toLine(run.rule), run.summary);
    const RunId id{database.lastInsertedId()};
    database.run("INSERT INTO run_trees VALUES (?, ?)", id, toLine(modelTaxonomy));
    transaction.commit();
    return id;
}

void addCurvePoint(Project& project, RunId run, const CurvePoint& point) {
    project.database().run("INSERT OR REPLACE INTO run_curves VALUES (?, ?, ?, ?, ?, ?)", run, point.epoch,
                           point.seconds, point.loss, point.microF1, point.macroF1);
}

void completeRun(Project& project, RunId run, const DecisionRule& rule, std::string_view summary,
                 bool makeCurrent) {
    Transaction transaction(project.database());
    project.database().run("UPDATE runs SET state = ?, summary = ? WHERE id = ?", RunState::Complete, summary,
                           run);
    setDecisionRule(project, run, rule);
    if (makeCurrent) setCurrentRun(project, run);
    transaction.commit();
}

std::vector<Run> readRuns(const Project& project) {
    return selectRuns(project, std::nullopt);
}

Run readRun(const Project& project, RunId run) {
    auto runs = selectRuns(project, run);
    if (runs.empty())
        fail("{}: there is no run {}. `info` lists the runs.", project.file().string(), number(run));
    return std::move(runs.front());
}

std::vector<CurvePoint> readCurve(const Project& project, RunId run) {
    std::vector<CurvePoint> curve;
    for (Query row(project.database(), "SELECT * FROM run_curves WHERE run = ? ORDER BY epoch", run);
         row.next();)
        curve.push_back({row.as<int>(1), row.real(2), row.real(3), row.real(4), row.real(5)});
    return curve;
}

std::shared_ptr<const Taxonomy> readRunTaxonomy(const Project& project, RunId run) {
    static SharedTrees trees;
    Query row(project.database(), "SELECT nodes FROM run_trees WHERE run = ?", run);
    if (!row.next()) fail("{}: there is no run {}.", project.file().string(), number(run));
    return trees.get(std::to_string(std::hash<std::string_view>()(row.bytes(0))), [&] {
        std::vector<Node> nodes = parseNodes(row.bytes(0));
        const auto today = project.taxonomy();
        return nodes == today->nodes() ? today : std::make_shared<const Taxonomy>(std::move(nodes));
    });
}

std::uint64_t runsStamp(const Project& project) {
    std::uint64_t stamp = 0;
    for (Query row(project.database(), kSelectRuns, std::optional<RunId>()); row.next();)
        for (int column = 0; column < kRunColumns; ++column)
            stamp = mixBits(stamp + std::hash<std::string_view>()(row.bytes(column)));
    return stamp;
}

std::optional<RunId> currentRun(const Project& project) {
    return project.database().value<RunId>(
        "SELECT id FROM runs WHERE id = (SELECT CAST(value AS INTEGER) FROM settings WHERE name = ?)",
        kCurrentRunSetting);
}

Run requireRun(const Project& project, std::optional<RunId> wanted) {
    if (!wanted) wanted = currentRun(project);
    if (!wanted) fail("{}: there is no current model. Train or load one first.", project.file().string());
    Run run = readRun(project, *wanted);
    if (run.state != RunState::Complete)
        fail("{}: run {} didn't finish. Resume it, or choose another.", project.file().string(),
             number(run.id));
    return run;
}

void setCurrentRun(Project& project, RunId run) {
    project.setSetting(kCurrentRunSetting, std::to_string(number(requireRun(project, run).id)));
}

void renameRun(Project& project, RunId run, std::string_view name) {
    project.database().run("UPDATE runs SET name = ? WHERE id = ?", name, run);
}

void setDecisionRule(Project& project, RunId run, const DecisionRule& rule) {
    project.database().run("UPDATE runs SET rule = ? WHERE id = ?", toLine(rule), run);
}

void deleteRun(Project& project, RunId run) {
    project.database().run("DELETE FROM runs WHERE id = ?", readRun(project, run).id);
    project.shrink();
}

std::int64_t freeOldWeights(Project& project) {
    Transaction transaction(project.database());
    if (const auto current = currentRun(project); !current || readRun(project, *current).modelBytes == 0)
        fail("{}: no run with weights is current, so this would free every model. Choose the one to keep.",
             project.file().string());
    std::int64_t freed = 0;
    for (const Run& run : readRuns(project)) {
        if (run.state != RunState::Complete || run.id == currentRun(project)) continue;
        project.database().run("DELETE FROM run_files WHERE run = ?", run.id);
        freed += run.modelBytes + run.checkpointBytes;
    }
    transaction.commit();
    project.shrink();
    return freed;
}

}  // namespace taxo
