#pragma once

#include "tests/window_support/window.h"

namespace taxo::bench {

/// Runs the window's event loop by hand, and prints a line of name and figure for each thing that it times.
class Driver {
public:
    using Action = std::function<void()>;
    using Condition = std::function<bool()>;

    /// `cpuTime`: the clock only runs while the window's thread does.
    explicit Driver(bool cpuTime) : clock_(cpuTime ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC) {}

    ui::Session& session() const { return *window.session(); }
    static void print(const std::string& name, double value);

    /// Milliseconds.
    double now() const;
    /// Does something as one turn of the event loop, with the painting that it causes.
    void act(const Action& action);
    void runUntil(const Condition& done);
    void settle();

    struct Stage {
        std::string name;
        Condition reached;  ///< Without one: at once.
    };
    /// The median time from the action to each stage. The window settles after `prepare`.
    void timeStages(const std::function<void(int turn)>& action, const std::vector<Stage>& stages,
                    const std::function<void(int turn)>& prepare = {});
    /// The longest turn of the event loop, when the window settles after each of the actions.
    void timeStall(const std::string& name, const std::vector<Action>& actions);

    test::Window window;
    double longestTurn = 0;

private:
    clockid_t clock_;
};

}  // namespace taxo::bench
