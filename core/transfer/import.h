#pragma once

#include <map>

#include "core/base/progress.h"
#include "core/corpus/split.h"
#include "core/formats/mapping.h"
#include "core/formats/taxonomy_reader.h"
#include "core/store/project.h"

namespace taxo {

/// What to do with labels that the taxonomy doesn't have.
struct LabelChoices {
    /// A label as written, and the path of the node that it means. The project remembers these.
    std::map<std::string, std::string> mapped;
    std::vector<std::string> added;
    /// Always so in a project whose tree came from labels.
    bool addAll = false;
    /// Guessed if empty.
    std::string pathSeparator;
    std::string listSeparator;
};

/// Either file may be left out.
struct ImportRequest {
    Path taxonomy;
    Path corpus;
    std::optional<Split> split;  ///< For every row.
    Mapping mapping;
    ReadOptions corpusOptions;
    TaxonomyOptions taxonomyOptions;
    LabelChoices labels;
    /// Sets aside rows that can't be parsed, which otherwise fail the import.
    bool skipBrokenRows = false;
    /// The file wins over corrections made in the project, and over the splits that documents have.
    bool overwrite = false;
};

struct UnknownLabel {
    std::string label;
    std::int64_t count = 0;
    std::size_t firstLine = 0;
    std::vector<std::string> candidates;  ///< The paths that an ambiguous label could mean.
    std::string nearest;
    std::string explanation;
};

struct SetAsideRow {
    std::size_t line = 0;
    std::string reason;
    std::vector<Cell> cells;
};

struct ImportReport {
    std::string taxonomyLayout;
    std::int64_t nodesAdded = 0;
    /// Each row that is read is added, changed, unchanged or set aside.
    std::int64_t read = 0;
    std::int64_t added = 0;
    std::int64_t changed = 0;
    std::int64_t unchanged = 0;
    std::int64_t setAside = 0;

    std::int64_t keptCorrections = 0;
    Mapping mapping;
    std::vector<std::string> columns;
    std::vector<SetAsideRow> setAsideRows;
    std::vector<UnknownLabel> unknownLabels;  ///< The most frequent first.
    std::vector<std::string> warnings;
};

/// One step of history, in one transaction: if it fails, the project is as it was. A taxonomy adds the nodes
/// that are new. A corpus adds documents, and updates those whose ids the project has.
ImportReport importFiles(Project& project, const ImportRequest& request,
                         const Progress& progress = ignoreProgress);

}  // namespace taxo
