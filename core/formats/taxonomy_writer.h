#pragma once

#include "core/base/files.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo {

/// `format` is `paths`, `json`, `skos`, `rdf`, `label-studio`, `hiagm`, or a table's. Replaces `file` in one
/// step.
void writeTaxonomy(const Path& file, const std::string& format, const Taxonomy& taxonomy);

/// HiAGM needs a distinct name for each node, so one whose name repeats goes by its path.
std::vector<std::string> hiagmNames(const Taxonomy& taxonomy);

/// The controls of an exported Label Studio configuration, which tasks refer to.
inline constexpr std::string_view kLabelStudioControl = "labels";
inline constexpr std::string_view kLabelStudioObject = "text";

}  // namespace taxo
