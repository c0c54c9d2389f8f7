#pragma once

#include <QString>

#include "core/jobs/settings.h"
#include "core/store/runs.h"

namespace taxo::ui {

class Job;
class Session;

/// Queues a run, which becomes current when it is done.
Job* train(Session& session, const TrainSettings& settings);
/// Those of the current run, so that training again changes nothing but the data.
TrainSettings lastSettings(const Session& session);
/// "Run 4 · fast · TP · GCN".
QString runTitle(const Run& run);

}  // namespace taxo::ui
