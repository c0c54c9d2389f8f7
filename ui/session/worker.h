#pragma once

#include <QProcess>

#include "core/base/json.h"

namespace taxo::ui {

/// Waits, when it is destroyed, until every worker that was stopped has ended.
struct StoppedWorkers {
    ~StoppedWorkers();
};

/// A taxoscope-worker process, started by the first request and again after it has died.
class Worker : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~Worker() override { stop(); }

    /// One at a time. It ends in `answered` or `failed`, unless the worker is stopped first.
    void send(Json request);
    void stop();

signals:
    void reported(const taxo::Json& event);
    void answered(const taxo::Json& result);
    void failed(const QString& message);

private:
    void start();
    void readLines();
    void die(const QString& message);

    QProcess* process_ = nullptr;
    std::int64_t generation_ = 0;
    bool waiting_ = false;
};

}  // namespace taxo::ui
