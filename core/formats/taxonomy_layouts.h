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
std::string readTaxonomyJson(const TextLine& body, const TaxonomyOptions& options, TaxonomyDraft& draft);
/// Label Studio's `Choice` tags, and other tags that nest and have a name.
std::string readTaxonomyXml(std::string_view text, TaxonomyDraft& draft);
/// `syntax` is `rdfxml` or `turtle`. The file `-` stands for `text`.
std::string readSkos(const Path& file, std::string_view text, std::string_view syntax,
                     const TaxonomyOptions& options, TaxonomyDraft& draft);

/// Keeps, of one text in several languages, the one nearest to the wanted language.
struct Translated {
    std::string text;
    int rank = 0;

    /// Both languages are in lower case.
    void offer(const std::string& candidate, const std::string& language, const std::string& wanted,
               int bonus = 0);
};

/// Rows of a parent and its children. A parent called Root, with none of its own, is the implicit root.
void readChildLists(std::span<const Row> rows, TaxonomyDraft& draft);
/// The same for rows of two ids, whose names are in another file.
std::string readEdgeList(std::span<const Row> rows, const TaxonomyOptions& options, TaxonomyDraft& draft);
/// Reads the edge list beside a table of ids and names, if there is one.
bool readEdgesBeside(const Grid& names, TaxonomyDraft& draft);

/// The first line of an export whose names would be taken for ids, bullets, comments or other separators.
inline constexpr std::string_view kPlainPathsNote =
    "# Each line below is one path, with > between its levels.";
inline constexpr std::string_view kSkos = "http://www.w3.org/2004/02/skos/core#";
/// What exported SKOS calls a node that has no URI of its own.
inline constexpr std::string_view kNodeUriPrefix = "urn:taxoscope:node:";

}  // namespace taxo
