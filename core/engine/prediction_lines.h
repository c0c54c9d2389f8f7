#pragma once

#include "core/classifier/model_file.h"

namespace taxo::engine {

/// Writes the lines of `predict`. It builds no JSON values: that would take longer than scoring the texts.
class PredictionLines {
public:
    explicit PredictionLines(const Labelling& labelling);

    void append(std::string& out, std::string_view id, std::string_view text, Scores scores) const;

private:
    const Labelling& labelling_;
    std::vector<std::string> quotedPaths_;
};

}  // namespace taxo::engine
