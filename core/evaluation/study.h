#pragma once

#include "core/evaluation/bootstrap.h"
#include "core/evaluation/slices.h"
#include "core/jobs/settings.h"

namespace taxo {

/// One model of the paper's comparison.
struct StudyVariant {
    std::string name;
    TrainSettings settings;

    /// What marks a run as this variant.
    std::string runName() const;
    /// For the worker, without the project.
    Json request() const;
};

bool isOfStudy(const Run& run);
/// Fails with advice if the variants couldn't be judged once they are trained.
void checkReadyForStudy(const Project& project);

/// Local classifiers, flat, TP and LA with GCN and TreeLSTM, without priors, and with more GCN layers.
/// Whatever isn't varied comes from `base`. They are to be trained in this order.
std::vector<StudyVariant> studyVariants(const TrainSettings& base);

struct StudyResult {
    std::string name;
    RunId run{};
    Estimate estimate;
    std::vector<Slice> levels;
};

/// The finished runs of the latest study, on the test split.
std::vector<StudyResult> readStudy(const Project& project, const Progress& progress = ignoreProgress);

}  // namespace taxo
