#pragma once

#include "app/cli/verb.h"
#include "core/formats/taxonomy_reader.h"

namespace taxo::cli {

/// What a taxonomy file may not show. `prefix` starts the names of the options that a corpus has too.
inline void declareTaxonomyOptions(Options& options, TaxonomyOptions& chosen, const std::string& prefix) {
    options.file("--names", chosen.namesFile, "The names of the ids in an edge list");
    options.text("--language", chosen.language, "The language of node names, where a file has several");
    options.text(prefix + "encoding", chosen.read.encoding, "The taxonomy's encoding, if it isn't UTF-8");
    options.text(prefix + "sheet", chosen.read.sheet, "The taxonomy's sheet in a workbook");
}

}  // namespace taxo::cli
