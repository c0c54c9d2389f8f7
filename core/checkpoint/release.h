#pragma once

#include "core/base/files.h"
#include "core/jobs/settings.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo::checkpoint {

/// What a config of the authors' release says, with the files that it names.
struct Release {
    TrainSettings settings;
    std::vector<std::string> words;
    Taxonomy taxonomy;
    std::vector<std::int64_t> rows;  ///< Each node's index in the release's weights.
    std::vector<float> priors;
    Path bestCheckpoint;
};

Release readRelease(const Path& config);

}  // namespace taxo::checkpoint
