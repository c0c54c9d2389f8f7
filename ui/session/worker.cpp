#include "ui/session/worker.h"

#include "core/jobs/worker_client.h"
#include "ui/theme/wording.h"

namespace taxo::ui {
namespace {

constexpr const char* kStopped = "stopped worker";

}  // namespace

StoppedWorkers::~StoppedWorkers() {
    for (QProcess* process : qApp->findChildren<QProcess*>(kStopped, Qt::FindDirectChildrenOnly))
        process->waitForFinished();
}

void Worker::send(Json request) {
    request["generation"] = ++generation_;
    waiting_ = true;
    if (!process_) start();
    process_->write(QByteArray::fromStdString(toLine(request) + '\n'));
}

void Worker::start() {
    process_ = new QProcess(this);
    process_->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    connect(process_, &QProcess::readyReadStandardOutput, this, &Worker::readLines);
    connect(process_, &QProcess::finished, this, [this] {
        die(tr(
            "The worker stopped before it was done, perhaps for lack of memory. The project is unharmed."));
    });
    const QPointer<QProcess> started = process_;
    const auto onError = [this, started](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart && started && started == process_)
            die(tr("%1: the worker can't be started: %2.").arg(process_->program(), process_->errorString()));
    };
    connect(process_, &QProcess::errorOccurred, this, onError, Qt::QueuedConnection);
    process_->start(qs(workerProgram().string()), {});
}

void Worker::stop() {
    waiting_ = false;
    QProcess* process = std::exchange(process_, nullptr);
    if (!process) return;
    process->disconnect(this);
    // A large process takes a moment to end, so the application reaps it.
    process->setParent(qApp);
    process->setObjectName(kStopped);
    connect(process, &QProcess::finished, process, &QObject::deleteLater);
    process->state() == QProcess::NotRunning ? process->deleteLater() : process->kill();
}

void Worker::die(const QString& message) {
    const bool wasWaiting = waiting_;
    stop();
    if (wasWaiting) emit failed(message);
}

void Worker::readLines() {
    while (process_ && process_->canReadLine()) {
        const QByteArray line = process_->readLine();
        const Json message = Json::parse(line.begin(), line.end(), nullptr, false);
        if (!waiting_ || !message.is_object() || message.value("generation", generation_) != generation_)
            continue;
        const std::string type = message.value("type", "");
        waiting_ = type != "result" && type != "error";
        if (waiting_)
            emit reported(message);
        else if (type == "result")
            emit answered(message);
        else
            emit failed(qs(message.value("message", "")));
    }
}

}  // namespace taxo::ui
