#pragma once

#include "core/formats/table_reader.h"
#include "core/taxonomy/taxonomy.h"

namespace taxo {

struct TaxonomyOptions {
    ReadOptions read;
    /// The names of an edge list's ids. Without it, a table of just those ids beside the file is used.
    Path namesFile;
    /// Which names to take from a file that has several languages.
    std::string language = "en";
};

struct TaxonomyFile {
    Taxonomy taxonomy;   ///< With fresh node ids.
    std::string layout;  ///< What the file turned out to be, such as "path list".
    std::vector<std::string> warnings;
};

/// Reads any of the layouts in docs/formats.md, which it recognises by content.
TaxonomyFile readTaxonomy(const Path& file, const TaxonomyOptions& options = {});

}  // namespace taxo
