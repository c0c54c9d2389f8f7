#include "ui/session/jobs.h"

#include "core/base/error.h"
#include "ui/session/session.h"

namespace taxo::ui {
namespace {

constexpr int kMsBetweenReports = 50;

}  // namespace

Job::Job(Session& session, QString title, QObject* parent)
    : QObject(parent), session_(session), title_(std::move(title)) {
    worker_.setParent(this);
}

std::optional<double> Job::secondsLeft() const {
    constexpr int kMsBeforeGuessing = 1500;
    const double done = fraction_ - fractionAtStageStart_;
    if (!stageTime_.isValid() || stageTime_.elapsed() < kMsBeforeGuessing || done <= 0) return std::nullopt;
    return static_cast<double>(stageTime_.elapsed()) / 1000 * (1 - fraction_) / done;
}

void Job::progress(const QString& stage, double fraction) {
    // Stages that go on counting, such as one epoch after another, share a clock.
    if (!stageTime_.isValid() || fraction < fraction_) {
        stageTime_.start();
        fractionAtStageStart_ = fraction;
    }
    stage_ = stage;
    fraction_ = fraction;
    emit progressed();
}

void Job::cancel() {
    cancelled_ = true;
    worker_.stop();
    if (request_ || !started()) end(QString(), nullptr);
}

void Job::startInWorker() {
    connect(&worker_, &Worker::reported, this, [this](const Json& event) {
        if (event.at("type") == "progress")
            progress(qs(event.value("stage", "")), event.value("fraction", 0.0));
        if (event.at("type") == "note") session_.say(qs(event.value("message", "")));
        emit reported(event);
    });
    connect(&worker_, &Worker::answered, this, [this](const Json& result) { end(std::nullopt, result); });
    connect(&worker_, &Worker::failed, this, [this](const QString& message) { end(message, nullptr); });
    worker_.send(*request_);
}

void Job::startOnThread() {
    const auto stop = [this] { return cancelled_ || session_.closing(); };
    const auto work = [this, stop](Project& project) {
        std::mutex mutex;
        QDeadlineTimer quiet(0);
        work_(project, [&](std::string_view stage, double fraction) {
            if (stop()) throw Cancelled();
            const std::scoped_lock lock(mutex);
            if (!quiet.hasExpired()) return;
            quiet.setRemainingTime(kMsBetweenReports);
            QMetaObject::invokeMethod(this, [this, name = qs(stage), fraction] { progress(name, fraction); });
        });
    };
    session_.inBackground(Connections::Purpose::Writing, work, stop, [this](const auto& failure) {
        end(failure ? std::optional(qs(*failure)) : std::nullopt, nullptr);
    });
}

void Job::end(const std::optional<QString>& failure, const Json& result) {
    if (std::exchange(ending_, true)) return;
    worker_.stop();
    // A worker may have stored scores, which the session can't tell from the project's state.
    session_.refresh(lane_ == Lane::Model && !failure ? Changed::Predictions : Changes(),
                     [this, failure, result] {
                         if (!failure) {
                             emit succeeded(result);
                         } else if (failure->isEmpty()) {
                             session_.say(tr("Cancelled: %1").arg(title_));
                         } else {
                             session_.warn(*failure);
                             emit failed(*failure);
                         }
                         emit ended();
                         deleteLater();
                     });
}

Job* Jobs::run(const QString& title, Job::Work work) {
    auto* job = new Job(session_, title, this);
    job->work_ = std::move(work);
    return add(job);
}

Job* Jobs::runInWorker(const QString& title, Json request, Job::Lane lane) {
    auto* job = new Job(session_, title, this);
    job->lane_ = lane;
    request["project"] = session_.file().string();
    job->request_ = std::make_shared<Json>(std::move(request));
    return add(job);
}

Job* Jobs::add(Job* job) {
    jobs_.push_back(job);
    connect(job, &Job::progressed, this, &Jobs::changed);
    connect(job, &Job::ended, this, [this, job] {
        std::erase(jobs_, job);
        startNext();
    });
    session_.refresh({}, [this] { startNext(); });
    emit added(job);
    emit changed();
    return job;
}

void Jobs::startNext() {
    for (const Job::Lane lane : {Job::Lane::Model, Job::Lane::Thread, Job::Lane::Review}) {
        const auto first = std::ranges::find(jobs_, lane, &Job::lane);
        if (first == jobs_.end() || (*first)->ending_ || (*first)->started()) continue;
        (*first)->time_.start();
        lane == Job::Lane::Thread ? (*first)->startOnThread() : (*first)->startInWorker();
    }
    emit changed();
}

}  // namespace taxo::ui
