#pragma once

#include "core/corpus/document.h"
#include "core/formats/table.h"
#include "core/store/predictions.h"
#include "core/transfer/export.h"

namespace taxo {

/// One call of exportFile.
class Exporter {
public:
    Exporter(const Project& project, const ExportRequest& request, const Progress& progress);

    ExportReport run();

private:
    void writeCorpusTable();
    void writePredictions();
    void writeHistory();
    void writeFastText();
    void writeHiagm();
    void writeLabelStudio();

    void forEachChosen(const std::function<void(const Document&)>& visit);
    /// For the tools that would take an unlabelled text as a negative.
    void forEachLabelled(const std::function<void(const Document&, const NodeSet&)>& visit);
    Cell pathsCell(const NodeSet& nodes) const;
    Cell labelsCell(const Annotation& annotation) const;
    /// Writes the taxonomy that a tool needs with its corpus.
    void writeBeside(std::string_view suffix, const std::string& format, std::string_view what);

    const Project& project_;
    const ExportRequest& request_;
    const Progress& progress_;
    std::string format_;
    Transaction snapshot_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    ExportReport report_;
};

}  // namespace taxo
