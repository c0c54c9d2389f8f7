#pragma once

#include "core/classifier/model_file.h"

namespace taxo::engine {

/// A run's model in memory, with its project's tree, rule and pins as they are now.
struct OpenRun {
    Project& project;
    RunId id;
    const Classifier& classifier;
    const Labelling& labelling;
};

/// Keeps the last project open and the last model loaded, so that typing a text waits for neither.
class RunCache {
public:
    /// Valid until the next call.
    OpenRun open(const Path& file, std::optional<RunId> wanted);

private:
    std::optional<Project> project_;
    std::optional<RunId> run_;
    std::unique_ptr<Classifier> classifier_;
    std::optional<Labelling> labelling_;
    std::int64_t labellingVersion_ = 0;
};

}  // namespace taxo::engine
