#include "tests/bench/window/driver.h"

#include "core/base/error.h"

namespace taxo::bench {
namespace {

constexpr int kTurns = 21;

}  // namespace

void Driver::print(const std::string& name, double value) {
    fmt::print("{}\t{:.2f}\n", name, value);
    std::fflush(stdout);
}

double Driver::now() const {
    timespec time{};
    clock_gettime(clock_, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

void Driver::act(const Action& action) {
    const double start = now();
    action();
    QCoreApplication::processEvents();
    for (const auto type : {QEvent::DeferredDelete, QEvent::LayoutRequest, QEvent::UpdateRequest})
        QCoreApplication::sendPostedEvents(nullptr, type);
    longestTurn = std::max(longestTurn, now() - start);
}

void Driver::runUntil(const Condition& done) {
    while (!done()) {
        QThread::usleep(200);
        act([] {});
        if (!window.warning().isEmpty()) fail("{}", window.warning().toStdString());
    }
}

void Driver::settle() {
    int calm = 0;
    runUntil([&] { return (calm = session().busy() ? 0 : calm + 1) > 2; });
}

void Driver::timeStages(const std::function<void(int)>& action, const std::vector<Stage>& stages,
                        const std::function<void(int)>& prepare) {
    std::vector<std::array<double, kTurns>> times(stages.size());
    for (int turn = 0; turn < kTurns; ++turn) {
        if (prepare) prepare(turn);
        settle();
        const double start = now();
        act([&] { action(turn); });
        for (std::size_t stage = 0; stage < stages.size(); ++stage) {
            if (stages[stage].reached) runUntil(stages[stage].reached);
            times[stage][turn] = now() - start;
        }
    }
    settle();
    for (std::size_t stage = 0; stage < stages.size(); ++stage) {
        std::ranges::sort(times[stage]);
        print(stages[stage].name, times[stage][kTurns / 2]);
    }
}

void Driver::timeStall(const std::string& name, const std::vector<Action>& actions) {
    longestTurn = 0;
    for (const Action& action : actions) {
        act(action);
        settle();
    }
    print("Longest stall: " + name, longestTurn);
}

}  // namespace taxo::bench
