#pragma once

#include <mutex>

#include "core/store/project.h"

namespace taxo::ui {

/// Lends connections to one project to any thread, and keeps them open in between.
class Connections {
public:
    /// Many that read at once would fill the memory with their caches, so those keep small ones.
    enum class Purpose { Reading, Writing };

    Connections(Path file, Purpose purpose) : file_(std::move(file)), purpose_(purpose) {}

    /// The work's statements throw Cancelled once `stop` returns true.
    void use(const std::function<void(Project&)>& work, std::function<bool()> stop);

private:
    Project take();

    Path file_;
    Purpose purpose_;
    std::mutex mutex_;
    std::vector<Project> idle_;
};

/// The message of the exception that `work` throws: none on success, and an empty one for Cancelled.
std::optional<std::string> failureOf(const std::function<void()>& work);

}  // namespace taxo::ui
