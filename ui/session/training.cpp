#include "ui/session/training.h"

#include "ui/session/session.h"

namespace taxo::ui {

Job* train(Session& session, const TrainSettings& settings) {
    return session.jobs().runInWorker(Session::tr("Training %1").arg(qs(describe(settings))),
                                      {{"job", "train"}, {"settings", settings}});
}

TrainSettings lastSettings(const Session& session) {
    const std::optional<Run>& run = session.state().run;
    TrainSettings settings = run ? Json::parse(run->settings).get<TrainSettings>() : TrainSettings{};
    // The run may come from another machine.
    settings.device.clear();
    return settings;
}

QString runTitle(const Run& run) {
    return Session::tr("Run %1 · %2").arg(number(run.id)).arg(oneLine(run.name).replace(", ", " · "));
}

}  // namespace taxo::ui
