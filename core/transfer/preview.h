#pragma once

#include "core/transfer/import.h"

namespace taxo {

/// What an import would make of a row.
struct PreviewRow {
    Row row;
    std::string key;
    std::string text;
    std::optional<NodeSet> labels;  ///< Of ImportPreview::taxonomy.
    std::vector<std::string> unknown;
    std::optional<Split> split;
    std::string problem;
};

/// What an import would do, judged by the whole taxonomy file and the first rows of the corpus.
struct ImportPreview {
    /// With the nodes that the taxonomy file and the sampled labels would add.
    Taxonomy taxonomy;
    std::string taxonomyLayout;
    std::int64_t fileNodes = 0;
    std::int64_t newNodes = 0;
    std::vector<std::string> warnings;
    TaxonomyOffer offer;

    std::string format;
    std::vector<std::string> columns;
    std::vector<std::string> sheets;
    std::string sheet;
    bool hasHeader = true;
    bool growsTree = false;
    Mapping mapping;
    std::vector<PreviewRow> rows;
    std::vector<UnknownLabel> unknownLabels;

    /// Why the import would fail. What was read before that is filled in.
    std::string problem;
    /// The file whose encoding has to be chosen. `problem` then has no advice.
    Path needsEncoding;
};

ImportPreview previewImport(const Project& project, const ImportRequest& request);

/// Whether a file that was dropped on the window is likelier a taxonomy than a corpus.
bool looksLikeTaxonomy(const Path& file);

/// The split that a name such as `queries_dev.csv` suggests.
std::optional<Split> splitInName(const Path& file);

}  // namespace taxo
