#include "ui/session/reader.h"

#include "core/base/error.h"
#include "ui/session/session.h"

namespace taxo::ui {

Reader::Reader(Session& session) : session_(session) {}

void Reader::cancel() {
    ++lane_->generation;
    lane_->waiting = {};
}

void Reader::start(Task task) {
    cancel();
    lane_->waiting = std::move(task);
    lane_->taxonomy = session_.state().taxonomy;
    if (!lane_->running) launch(session_, lane_);
}

void Reader::launch(Session& session, const std::shared_ptr<Lane>& lane) {
    lane->running = true;
    const std::function<bool()> stale = [&session, lane, generation = lane->generation.load()] {
        return lane->generation != generation || session.closing();
    };
    const auto delivery = std::make_shared<Delivery>();
    const auto work = [delivery, stale, task = std::exchange(lane->waiting, {}),
                       taxonomy = lane->taxonomy](Project& project) {
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        if (project.taxonomy() != taxonomy) throw Cancelled();
        *delivery = task(project, [&stale](std::string_view, double) {
            if (stale()) throw Cancelled();
        });
    };
    session.inBackground(Connections::Purpose::Reading, work, stale,
                         [&session, lane, stale, delivery](const auto& failure) {
                             lane->running = false;
                             if (lane->waiting) launch(session, lane);
                             if (stale() || lane->taxonomy != session.state().taxonomy) return;
                             if (!failure) return (*delivery)();
                             if (failure->empty()) return session.refresh();
                             session.warn(qs(*failure));
                         });
}

}  // namespace taxo::ui
