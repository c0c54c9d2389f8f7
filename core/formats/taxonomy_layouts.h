#pragma once

#include "core/formats/taxonomy_draft.h"

/// The readers behind readTaxonomy. Each fills a draft, and returns the name of the layout that it found.
namespace taxo {

struct TextLine {
    std::size_t number = 0;
    std::string_view text;  ///< With its indentation.
};

/// Path lists and outlines.
std::string readTaxonomyLines(std::span<const TextLine> lines, TaxonomyDraft& draft);

}  // namespace taxo
