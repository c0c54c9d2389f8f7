#pragma once

#include "core/transfer/import.h"

/// What a project remembers from one import to the next.
namespace taxo {

/// The given mapping, completed by the one last used for a file with these columns, and then by guessing.
Mapping recallMapping(const Project& project, const TableReader& table, Mapping given);
void rememberMapping(Project& project, const TableReader& table, const Mapping& mapping);

/// The given choices, with the labels that were mapped earlier. A tree that came from labels keeps growing.
LabelChoices recallLabelChoices(const Project& project, LabelChoices given, bool hasTaxonomyFile);
void rememberMappedLabels(Project& project, const LabelChoices& choices);
void rememberTreeSource(Project& project, bool cameFromLabels);

}  // namespace taxo
