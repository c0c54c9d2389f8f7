#pragma once

#include <atomic>

#include "core/base/progress.h"
#include "core/store/project.h"

namespace taxo::ui {

class Session;

/// Runs a panel's queries off the window's thread. A newer request cancels the older, whose answer never
/// arrives; neither does one after the Reader is gone. So keep one as a member for each kind of query.
class Reader {
public:
    explicit Reader(Session& session);
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { cancel(); }

    /// `work(const Project&[, const Progress&])` runs in one snapshot on another thread, so it captures by
    /// value. Its SQL and its Progress throw once it is stale. `done(result)` runs on the window's thread.
    /// Node indices always fit Session::taxonomy(): if the tree changes meanwhile, the answer is dropped,
    /// and Session::changed tells the panel to ask again.
    template <class Work, class Done>
    void read(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)](const Project& project,
                                                               const Progress& progress) -> Delivery {
            const auto run = [&] {
                if constexpr (std::is_invocable_v<Work, const Project&>)
                    return work(project);
                else
                    return work(project, progress);
            };
            return [done, result = std::make_shared<decltype(run())>(run())] { done(std::move(*result)); };
        });
    }
    void cancel();

private:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Project&, const Progress&)>;
    struct Lane {
        std::atomic<std::int64_t> generation = 0;
        bool running = false;
        Task waiting;
        std::shared_ptr<const Taxonomy> taxonomy;
    };

    void start(Task task);
    static void launch(Session& session, const std::shared_ptr<Lane>& lane);

    Session& session_;
    std::shared_ptr<Lane> lane_ = std::make_shared<Lane>();
};

}  // namespace taxo::ui
