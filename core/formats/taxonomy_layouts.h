#pragma once

#include "core/formats/taxonomy_draft.h"

/// The readers behind readTaxonomy. Each fills a draft, and returns the name of the layout that it found.
namespace taxo {

struct TextLine {
    std::size_t number = 0;
    std::string_view text;  ///< With its indentation.
};

/// A whole table, with its cells trimmed.
struct Grid {
    std::vector<std::string> columns;
    std::vector<Row> rows;
    bool hasHeader = true;
};

Grid readGrid(TableReader& table);

/// Path lists and outlines.
std::string readTaxonomyLines(std::span<const TextLine> lines, TaxonomyDraft& draft);
/// Tables of parents, levels or paths, edge lists, and HiAGM's parent and children a line.
std::string readTaxonomyTable(Grid grid, const TaxonomyOptions& options, TaxonomyDraft& draft);
std::string readTaxonomyJson(std::string_view text, const TaxonomyOptions& options, TaxonomyDraft& draft);
/// Label Studio's `Choice` tags, and other tags that nest and have a name.
std::string readTaxonomyXml(std::string_view text, TaxonomyDraft& draft);
/// `syntax` is `rdfxml` or `turtle`.
std::string readSkos(const Path& file, std::string_view syntax, const TaxonomyOptions& options,
                     TaxonomyDraft& draft);

/// Rows of a parent and its children. A parent called Root, with none of its own, is the implicit root.
void readChildLists(std::span<const Row> rows, TaxonomyDraft& draft);
/// The same for rows of two ids, whose names are in another file.
std::string readEdgeList(std::span<const Row> rows, const TaxonomyOptions& options, TaxonomyDraft& draft);
/// Reads the edge list beside a table of ids and names, if there is one.
bool readEdgesBeside(const Grid& names, TaxonomyDraft& draft);

inline constexpr std::string_view kSkos = "http://www.w3.org/2004/02/skos/core#";
/// What exported SKOS calls a node that has no URI of its own.
inline constexpr std::string_view kNodeUriPrefix = "urn:taxoscope:node:";

}  // namespace taxo
