#pragma once

#include <mutex>

#include "core/store/project.h"

namespace taxo::ui {

/// Lends connections to one project to any thread, and keeps them open in between.
class Connections {
public:
    explicit Connections(Path file) : file_(std::move(file)) {}

    /// The work's statements throw Cancelled once `stop` returns true.
    void use(const std::function<void(Project&)>& work, std::function<bool()> stop);

private:
    Project take();

    Path file_;
    std::mutex mutex_;
    std::vector<Project> idle_;
};

/// The message of the exception that `work` throws: none on success, and an empty one for Cancelled.
std::optional<std::string> failureOf(const std::function<void()>& work);

}  // namespace taxo::ui
