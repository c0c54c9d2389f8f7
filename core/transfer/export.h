#pragma once

#include "core/base/progress.h"
#include "core/corpus/split.h"
#include "core/store/project.h"

namespace taxo {

enum class ExportKind { Corpus, Predictions, History, Taxonomy };

struct ExportFormat {
    std::string name;
    std::string extension;
    std::string title;
};

/// Of those that share an extension, the first is the default.
std::vector<ExportFormat> exportFormats(ExportKind kind);

struct ExportRequest {
    ExportKind kind = ExportKind::Corpus;
    Path file;
    std::string format;  ///< Empty follows the extension.
    std::optional<Split> split;
    /// Whose predictions and suggestions to write. Without one, the current run's.
    std::optional<RunId> run;
};

struct ExportReport {
    std::int64_t rows = 0;
    std::vector<std::string> notes;
};

/// The request's format. Fails on one that its kind doesn't have.
std::string exportFormatOf(const ExportRequest& request);

/// The run that has yet to score some documents before the export can show its predictions for all.
std::optional<RunId> runToScoreFirst(const Project& project, const ExportRequest& request);

/// Streams one snapshot of the project, and replaces the file in one step.
ExportReport exportFile(const Project& project, const ExportRequest& request,
                        const Progress& progress = ignoreProgress);

struct ImportReport;
/// A table of the rows as their file had them, with the line and the reason.
void saveSetAsideRows(const ImportReport& report, const Path& file);

}  // namespace taxo
