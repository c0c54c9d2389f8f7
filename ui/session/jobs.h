#pragma once

#include <QElapsedTimer>

#include <atomic>

#include "core/base/progress.h"
#include "core/store/project.h"
#include "ui/session/worker.h"

namespace taxo::ui {

class Session;

/// Long work, shown in the status bar with its progress and Cancel. It is deleted after `ended`.
class Job : public QObject {
    Q_OBJECT
public:
    using Work = std::function<void(Project&, const Progress&)>;

    /// The jobs of a lane take turns. Those of the last two run in a worker, and Review's only read.
    enum class Lane { Thread, Model, Review };

    Lane lane() const { return lane_; }
    const QString& title() const { return title_; }
    const QString& stage() const { return stage_; }
    double fraction() const { return fraction_; }
    /// From the pace of this stage so far.
    std::optional<double> secondsLeft() const;
    bool started() const { return time_.isValid(); }
    double seconds() const { return started() ? static_cast<double>(time_.elapsed()) / 1000 : 0; }
    /// What the worker was asked, or null for work on a thread.
    const Json* request() const { return request_.get(); }
    void cancel();

signals:
    void progressed();
    /// Each event of a worker.
    void reported(const taxo::Json& event);
    /// The session has caught up with the job's changes by now. The result is null for work on a thread.
    void succeeded(const taxo::Json& result);
    /// The window shows the message by itself.
    void failed(const QString& message);
    /// Last, after success, failure or Cancel.
    void ended();

private:
    friend class Jobs;
    Job(Session& session, QString title, QObject* parent);
    void startInWorker();
    void startOnThread();
    void progress(const QString& stage, double fraction);
    void end(const std::optional<QString>& failure, const Json& result);

    Session& session_;
    Lane lane_ = Lane::Thread;
    QString title_;
    QString stage_;
    double fraction_ = 0;
    double fractionAtStageStart_ = 0;
    QElapsedTimer time_;
    QElapsedTimer stageTime_;
    Work work_;
    std::shared_ptr<const Json> request_;
    Worker worker_;
    std::atomic<bool> cancelled_ = false;
    bool ending_ = false;
};

/// Each job starts from the event loop, after the edits that were made before it, so there is time to connect
/// to it.
class Jobs : public QObject {
    Q_OBJECT
public:
    explicit Jobs(Session& session) : session_(session) {}

    /// `work` gets a connection of its own, and may write. It captures by value.
    Job* run(const QString& title, Job::Work work);
    /// The request's "project" is filled in.
    Job* runInWorker(const QString& title, Json request, Job::Lane lane = Job::Lane::Model);

    /// Running and waiting ones, oldest first.
    const std::vector<Job*>& all() const { return jobs_; }

signals:
    void added(taxo::ui::Job* job);
    /// One was added, progressed or ended.
    void changed();

private:
    Job* add(Job* job);
    void startNext();

    Session& session_;
    std::vector<Job*> jobs_;
};

}  // namespace taxo::ui
