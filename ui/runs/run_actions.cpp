#include "ui/runs/run_actions.h"

#include "core/evaluation/study.h"
#include "core/store/vectors.h"
#include "ui/session/training.h"

namespace taxo::ui {
namespace {

constexpr const char* kRunProperty = "run";

}  // namespace

Job* jobOfRun(Session& session, RunId run) {
    for (Job* job : session.jobs().all())
        if (job->property(kRunProperty).toLongLong() == number(run)) return job;
    return nullptr;
}

void followTrainingJobs(Session& session) {
    QObject::connect(&session.jobs(), &Jobs::added, &session, [](Job* job) {
        if (!job->request()) return;
        job->setProperty(kRunProperty, job->request()->value<qlonglong>("resume", 0));
        QObject::connect(job, &Job::reported, job, [job](const Json& event) {
            if (event.at("type") == "started")
                job->setProperty(kRunProperty, event.at("run").get<qlonglong>());
        });
    });
}

void resumeRun(Session& session, RunId run) {
    session.jobs().runInWorker(Session::tr("Resuming run %1").arg(number(run)),
                               {{"job", "train"}, {"resume", run}});
}

void queueStudy(Session& session) {
    Job* check = session.jobs().run(Session::tr("Preparing the study"),
                                    [](Project& project, const Progress&) { checkReadyForStudy(project); });
    QObject::connect(check, &Job::succeeded, &session, [&session] {
        TrainSettings base = lastSettings(session);
        if (base.preset == "local") base = {};
        for (const StudyVariant& variant : studyVariants(base))
            session.jobs().runInWorker(qs(variant.runName()), variant.request());
    });
}

std::int64_t oldWeightBytes(const ProjectState& state) {
    std::int64_t bytes = 0;
    for (const Run& run : state.runs)
        if (run.state == RunState::Complete && (!state.run || run.id != state.run->id))
            bytes += run.modelBytes + run.checkpointBytes;
    return bytes;
}

void askToFreeWeights(Session& session, QWidget* parent) {
    confirm(
        parent, Session::tr("Free %1 of old weights?").arg(bytesText(oldWeightBytes(session.state()))),
        Session::tr("Every run but the current one keeps its curves and figures, and can still be compared. "
                    "It can't label or explain texts any more."),
        Session::tr("Free"), [&session] { session.edit([](Project& project) { freeOldWeights(project); }); });
}

void askToFreeVectors(Session& session, QWidget* parent) {
    const auto bytes = std::make_shared<std::int64_t>();
    Job* measuring =
        session.jobs().run(Session::tr("Measuring the cached vectors"),
                           [bytes](Project& project, const Progress&) { *bytes = vectorBytes(project); });
    QObject::connect(measuring, &Job::succeeded, parent, [bytes, parent, &session] {
        if (*bytes == 0) return session.say(Session::tr("This project has no cached vectors."));
        confirm(parent, Session::tr("Free %1 of cached sentence vectors?").arg(bytesText(*bytes)),
                Session::tr("Every run works as before. The next training of an accurate model encodes the "
                            "texts again, which takes longer."),
                Session::tr("Free"),
                [&session] { session.edit([](Project& project) { freeVectors(project); }); });
    });
}

void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& action) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, verb, question + "\n\n" + consequence,
                                QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box->addButton(verb, QMessageBox::DestructiveRole), &QPushButton::clicked, parent,
                     action);
    box->open();
}

}  // namespace taxo::ui
