#include "ui/session/connections.h"

#include "core/base/error.h"

namespace taxo::ui {

Project Connections::take() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
        lock.unlock();
        Project project = Project::open(file_);
        // An edit has no other place to wait, so it outlasts even a very long import.
        project.database().script(purpose_ == Purpose::Reading ? "PRAGMA cache_size = -4000"
                                                               : "PRAGMA busy_timeout = 3600000");
        return project;
    }
    Project project = std::move(idle_.back());
    idle_.pop_back();
    return project;
}

void Connections::use(const std::function<void(Project&)>& work, std::function<bool()> stop) {
    Project project = take();
    project.database().cancelWhen(std::move(stop));
    const auto giveBack = qScopeGuard([&] {
        project.database().cancelWhen({});
        // A cancelled rollback leaves its transaction open, and only closing ends that for sure.
        if (project.database().inTransaction()) return;
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(project));
    });
    work(project);
}

std::optional<std::string> failureOf(const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const Cancelled&) {
        return std::string();
    } catch (const std::bad_alloc&) {
        return QObject::tr("There is not enough memory for that. The project is unharmed.").toStdString();
    } catch (const std::exception& error) {
        return error.what();
    }
}

}  // namespace taxo::ui
