#include "core/transfer/export.h"

#include "core/formats/json_values.h"
#include "core/formats/table_writer.h"
#include "core/formats/taxonomy_writer.h"
#include "core/formats/text_input.h"
#include "core/store/documents.h"
#include "core/transfer/exporter.h"
#include "core/transfer/import.h"

namespace taxo {

std::vector<ExportFormat> exportFormats(ExportKind kind) {
    std::vector<ExportFormat> formats{{"csv", "csv", "CSV"},
                                      {"xlsx", "xlsx", phrase("Excel workbook")},
                                      {"jsonl", "jsonl", "JSON Lines"},
                                      {"parquet", "parquet", "Parquet"},
                                      {"tsv", "tsv", "TSV"}};
    if (kind == ExportKind::Taxonomy)
        formats.insert(formats.begin(), {{"paths", "txt", phrase("A path a line")},
                                         {"json", "json", phrase("Nested JSON")},
                                         {"skos", "ttl", phrase("SKOS in Turtle")},
                                         {"rdf", "rdf", phrase("SKOS in RDF/XML")},
                                         {"label-studio", "xml", phrase("Label Studio configuration")},
                                         {"hiagm", "taxonomy", "HiAGM"}});
    else
        formats.push_back({"json", "json", "JSON"});
    if (kind == ExportKind::Corpus)
        formats.insert(formats.end(), {{"label-studio", "json", phrase("Label Studio tasks")},
                                       {"fasttext", "txt", "fastText"},
                                       {"hiagm", "json", "HiAGM"}});
    return formats;
}

std::string exportFormatOf(const ExportRequest& request) {
    std::vector<std::string> choices;
    const std::string extension = extensionOf(request.file);
    for (const ExportFormat& format : exportFormats(request.kind)) {
        if (request.format.empty() ? format.extension == extension : format.name == request.format)
            return format.name;
        choices.push_back(fmt::format("{} (.{})", format.name, format.extension));
    }
    fail<UsageError>("{}: can't export this as \"{}\". Choose with --format or by the extension: {}.",
                     request.file.string(), request.format.empty() ? extension : request.format,
                     fmt::join(choices, ", "));
}

std::optional<RunId> runToScoreFirst(const Project& project, const ExportRequest& request) {
    const bool suggests = request.kind == ExportKind::Corpus && exportFormatOf(request) == "label-studio" &&
                          (request.run || currentRun(project));
    if (request.kind != ExportKind::Predictions && !suggests) return std::nullopt;
    const Run run = requireRun(project, request.run);
    return run.modelBytes > 0 && !unscoredDocuments(project, run.id, request.split).empty()
               ? std::optional(run.id)
               : std::nullopt;
}

Exporter::Exporter(const Project& project, const ExportRequest& request, const Progress& progress)
    : project_(project),
      request_(request),
      progress_(progress),
      format_(exportFormatOf(request)),
      snapshot_(project.database(), Transaction::Mode::Read),
      taxonomy_(project.taxonomy()) {}

ExportReport Exporter::run() {
    if (request_.kind == ExportKind::Taxonomy) {
        writeTaxonomy(request_.file, format_, *taxonomy_);
        return {taxonomy_->size()};
    }
    if (request_.kind == ExportKind::History)
        writeHistory();
    else if (request_.kind == ExportKind::Predictions)
        writePredictions();
    else if (format_ == "fasttext")
        writeFastText();
    else if (format_ == "hiagm")
        writeHiagm();
    else if (format_ == "label-studio")
        writeLabelStudio();
    else
        writeCorpusTable();
    return report_;
}

void Exporter::forEachChosen(const std::function<void(const Document&)>& visit) {
    const DocumentCounts counts = countDocuments(project_);
    const auto total = static_cast<double>(
        request_.split ? counts.bySplit.at(static_cast<std::size_t>(*request_.split)) : counts.all);
    report_.rows = 0;
    const auto count = [&](const Document& document) {
        if (report_.rows++ % 4096 == 0)
            progress_(phrase("Exporting"), static_cast<double>(report_.rows) / total);
        visit(document);
    };
    forEachDocument(project_, Detail::Whole, count, request_.split);
}

Cell Exporter::pathsCell(const NodeSet& nodes) const {
    return listCell(taxonomy_->paths(nodes));
}

Cell Exporter::labelsCell(const Annotation& annotation) const {
    return annotation.labels ? pathsCell(taxonomy_->indices(*annotation.labels)) : Cell();
}

ExportReport exportFile(const Project& project, const ExportRequest& request, const Progress& progress) {
    refuseProjectAsTarget(project, request.file);
    return Exporter(project, request, progress).run();
}

void saveSetAsideRows(const ImportReport& report, const Path& file) {
    std::vector<Column> columns{{"set_aside_line", Cell::Kind::Number}, {"set_aside_reason"}};
    // A file of such rows may have been corrected and imported itself.
    std::vector<std::size_t> kept;
    for (std::size_t i = 0; i < report.columns.size(); ++i) {
        if (report.columns[i].starts_with("set_aside_")) continue;
        columns.push_back({report.columns[i]});
        kept.push_back(i);
    }
    writeTable(file, "", columns, [&](const RowWriter& write) {
        for (const SetAsideRow& row : report.setAsideRows) {
            std::vector<Cell> cells{numberCell(static_cast<double>(row.line)), {row.reason}};
            for (const std::size_t column : kept)
                cells.push_back(column < row.cells.size() ? row.cells[column] : Cell());
            write(cells);
        }
    });
}

}  // namespace taxo
