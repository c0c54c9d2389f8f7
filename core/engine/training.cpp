#include <nlohmann/json.hpp>

#include "core/engine/examples.h"
#include "core/engine/job.h"
#include "core/engine/presets.h"
#include "core/engine/scoring.h"
#include "core/store/history.h"
#include "core/store/run_files.h"

namespace taxo::engine {
namespace {

/// Reads the tree, the examples and the history position from one state of the project.
TrainingTask readTask(Project& project, Run& run, bool resumed) {
    const Transaction snapshot(project.database(), Transaction::Mode::Read);
    TrainingTask task{.taxonomy = resumed ? readRunTaxonomy(project, run.id) : project.taxonomy(),
                      .settings = Json::parse(run.settings).get<TrainSettings>(),
                      .project = &project};
    if (task.taxonomy->empty())
        fail("{}: there is no taxonomy to train on. Import one, or labelled texts, first.",
             project.file().string());
    if (!resumed) run.historyPosition = historyPosition(project);
    assignExamples(readExamples(project, *task.taxonomy), task);
    return task;
}

Run newRun(const Json& request) {
    const auto settings = request.value("settings", TrainSettings());
    const std::string name = request.value("name", "");
    return {.name = name.empty() ? describe(settings) : name, .settings = toLine(settings)};
}

Run stoppedRun(const Project& project, RunId id) {
    Run run = readRun(project, id);
    if (run.state == RunState::Complete)
        fail("{}: run {} is complete, so there is nothing to resume.", project.file().string(), number(id));
    return run;
}

void announceCost(const Job& job, const Preset& preset, const TrainingTask& task) {
    if (!preset.estimate) return;
    const TrainingCost cost = preset.estimate(task);
    if (!cost.refusal.empty()) throw Error(cost.refusal);
    const std::string time = cost.seconds == 0    ? ""
                             : cost.seconds < 100 ? phrase(" and up to {:.0f} s", std::ceil(cost.seconds))
                                                  : phrase(" and up to {:.0f} min", cost.seconds / 60);
    job.note(phrase("Training will take about {:.1f} GB of memory{}.", static_cast<double>(cost.bytes) / 1e9,
                    time));
}

/// Nothing, if the run was stopped before or while it wrote one.
std::optional<TensorFile> readCheckpoint(const Project& project, RunId run) {
    try {
        return TensorFile::parse(readRunFile(project, run, RunFile::Checkpoint), project.file().string());
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The curve of a resumed run goes on from where its earlier epochs ended.
std::function<void(const CurvePoint&)> curveRecorder(const Job& job, Project& project, RunId run) {
    return [&job, &project, run, before = std::optional<double>()](CurvePoint point) mutable {
        if (!before) {
            project.database().run("DELETE FROM run_curves WHERE run = ? AND epoch >= ?", run, point.epoch);
            const auto curve = readCurve(project, run);
            before = curve.empty() ? 0 : curve.back().seconds;
        }
        point.seconds += *before;
        addCurvePoint(project, run, point);
        job.emit({{"type", "epoch"},
                  {"epoch", point.epoch},
                  {"seconds", point.seconds},
                  {"loss", point.loss},
                  {"micro_f1", point.microF1},
                  {"macro_f1", point.macroF1}});
    };
}

/// With the figures of the epoch that the model is from: the best of the paper's model, and else the last.
Json summaryOf(const TrainingTask& task, const std::vector<CurvePoint>& curve,
               std::chrono::duration<double> time) {
    Json summary = {{"seconds", time.count()}, {"train", task.train.size()}, {"val", task.val.size()}};
    if (task.val.empty() || curve.empty()) return summary;
    const auto merit = [](const CurvePoint& point) {
        return std::pair(point.microF1 + point.macroF1, point.epoch);
    };
    const CurvePoint kept =
        task.settings.preset == "paper" ? std::ranges::max(curve, {}, merit) : curve.back();
    summary.update({{"kept_epoch", kept.epoch}, {"micro_f1", kept.microF1}, {"macro_f1", kept.macroF1}});
    return summary;
}

}  // namespace

Json train(const Job& job) {
    const auto start = std::chrono::steady_clock::now();
    Project project = Project::open(job.projectFile());
    const bool resumed = job.request.contains("resume");
    Run run = resumed ? stoppedRun(project, job.request["resume"]) : newRun(job.request);
    job.progress(phrase("Reading"), 0);
    TrainingTask task = readTask(project, run, resumed);
    const Preset& preset = presetOf(task.settings);
    announceCost(job, preset, task);

    if (!resumed) run.id = beginRun(project, run, *task.taxonomy);
    job.emit({{"type", "started"}, {"run", run.id}});
    const auto checkpoint = resumed ? readCheckpoint(project, run.id) : std::nullopt;
    task.checkpoint = checkpoint ? &*checkpoint : nullptr;
    task.progress = job.progress;
    task.onNote = [&](std::string_view message) { job.note(message); };
    task.onEpoch = curveRecorder(job, project, run.id);
    task.onCheckpoint = [&](TensorFile& file) {
        writeRunFile(project, run.id, RunFile::Checkpoint, file.serialise());
    };
    TrainedModel trained;
    try {
        trained = preset.train(task);
    } catch (...) {
        if (!resumed && readCurve(project, run.id).empty()) deleteRun(project, run.id);  // it never got going
        throw;
    }

    TensorFile file;
    trained.classifier->save(file);
    writeHeader(file, {trained.settings, task.taxonomy, trained.rule});
    deleteRunFile(project, run.id, RunFile::Checkpoint);
    storeModel(project, run.id, file, *trained.classifier, job.progress);
    const Json summary =
        summaryOf(task, readCurve(project, run.id), std::chrono::steady_clock::now() - start);
    Transaction last(project.database());
    project.database().run("UPDATE runs SET settings = ? WHERE id = ?", toLine(trained.settings), run.id);
    completeRun(project, run.id, trained.rule, toLine(summary),
                job.request.value("current", true) && task.settings.preset != "local");
    last.commit();
    return {{"run", run.id}, {"summary", summary}};
}

Json estimate(const Job& job) {
    Run run = newRun(job.request);
    const Preset& preset = presetOf(Json::parse(run.settings).get<TrainSettings>());
    if (!preset.estimate) return Json::object();
    Project project = Project::open(job.projectFile());
    const TrainingCost cost = preset.estimate(readTask(project, run, false));
    return {{"seconds", cost.seconds}, {"bytes", cost.bytes}, {"refusal", cost.refusal}};
}

}  // namespace taxo::engine
