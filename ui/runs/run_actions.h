#pragma once

#include "ui/session/session.h"

class QWidget;

namespace taxo::ui {

/// The job that trains or resumes the run, or is about to, if any.
Job* jobOfRun(Session& session, RunId run);
/// Has jobOfRun know the run that each training job starts.
void followTrainingJobs(Session& session);

void resumeRun(Session& session, RunId run);
/// Queues the paper's variants of the current run's model.
void queueStudy(Session& session);

/// What freeing the old weights would give back.
std::int64_t oldWeightBytes(const ProjectState& state);
void askToFreeWeights(Session& session, QWidget* parent);
void askToFreeVectors(Session& session, QWidget* parent);

/// Asks before something that can't be undone, without blocking the program.
void confirm(QWidget* parent, const QString& question, const QString& consequence, const QString& verb,
             const std::function<void()>& action);

}  // namespace taxo::ui
