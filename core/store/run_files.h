#pragma once

#include "core/store/project.h"

namespace taxo {

/// The numbers are stored in projects. A checkpoint is what an unfinished run resumes from.
enum class RunFile { Model = 0, Checkpoint = 1 };

/// Stores the parts, end to end, in pieces of a short transaction each, so that edits can get in between.
/// A write that is cut off leaves the start of the file.
void writeRunFile(Project& project, RunId run, RunFile file, std::span<const std::string_view> parts);
/// Empty if there is none.
std::string readRunFile(const Project& project, RunId run, RunFile file);
void deleteRunFile(Project& project, RunId run, RunFile file);

}  // namespace taxo
