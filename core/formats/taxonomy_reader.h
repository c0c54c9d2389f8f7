#pragma once

#include <set>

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

/// Which of the options mean something for a file.
struct TaxonomyOffer {
    std::vector<std::string> sheets;
    std::string sheet;                ///< The one that is read.
    std::set<std::string> languages;  ///< In lower case.
    bool takesNames = false;
};

struct TaxonomyFile {
    Taxonomy taxonomy;   ///< With fresh node ids.
    std::string layout;  ///< What the file turned out to be, such as "path list".
    std::vector<std::string> warnings;
};

/// Reads any of the layouts in docs/formats.md, which it recognises by content.
TaxonomyFile readTaxonomy(const Path& file, const TaxonomyOptions& options = {});
/// Fills `offer` even if it then fails, since another choice may mend that.
TaxonomyFile readTaxonomy(const Path& file, const TaxonomyOptions& options, TaxonomyOffer& offer);
/// As if the text came from standard input.
TaxonomyFile readTaxonomyText(std::string_view text);

}  // namespace taxo
