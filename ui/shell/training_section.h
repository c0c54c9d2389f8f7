#pragma once

#include "ui/session/session.h"
#include "ui/theme/widgets.h"

namespace taxo::ui {

class TrainingCurves;

/// The live curves in Explore's inspector, for as long as a model trains.
class TrainingSection : public Section {
public:
    explicit TrainingSection(Session& session);

private:
    void watch(Job* job);

    TrainingCurves* curves_;
    QLabel* state_;
};

}  // namespace taxo::ui
