#include "core/transfer/import.h"

#include "core/formats/text_input.h"
#include "core/transfer/corpus_import.h"
#include "core/transfer/remembered.h"
#include "core/transfer/taxonomy_import.h"

namespace taxo {
namespace {

TaxonomyFile readRequestedTaxonomy(const ImportRequest& request) {
    try {
        return readTaxonomy(request.taxonomy, request.taxonomyOptions);
    } catch (const EncodingError& error) {
        throw EncodingError(error.cause(), request.corpus.empty() ? "--encoding" : "--taxonomy-encoding");
    }
}

void importTaxonomy(Edit& edit, const ImportRequest& request, ImportReport& report) {
    TaxonomyFile file = readRequestedTaxonomy(request);
    const auto today = edit.project().taxonomy();
    const auto [merged, keptEdits] = mergedTaxonomy(edit.project(), file.taxonomy, request.overwrite);
    edit.putNodes(merged.nodes());
    rememberTreeSource(edit.project(), false);
    report.taxonomyLayout = file.layout;
    report.nodesAdded = merged.size() - today->size();
    report.warnings = std::move(file.warnings);
    if (keptEdits > 0)
        report.warnings.push_back(
            phrase("{}: nodes that were renamed, moved, merged or deleted in the project, and stay so "
                   "(--overwrite adds them again): {}.",
                   request.taxonomy.string(), keptEdits));
    if (const auto extra = merged.size() - file.taxonomy.size(); extra > 0)
        report.warnings.push_back(
            phrase("The project keeps {} nodes that {} doesn't have. To follow a new version of a "
                   "taxonomy, migrate to it.",
                   extra, request.taxonomy.string()));
}

}  // namespace

ImportReport importFiles(Project& project, const ImportRequest& request, const Progress& progress) {
    std::vector<std::string> names;
    for (const Path& file : {request.taxonomy, request.corpus})
        if (!file.empty()) names.push_back(file.filename().string());
    if (names.empty()) fail<UsageError>("Name a file to import, with --taxonomy or --corpus.");
    Edit edit(project, phrase("Import {}", fmt::join(names, " and ")), StepKind::Import);
    ImportReport report;
    progress(phrase("Reading"), 0);
    if (!request.taxonomy.empty()) importTaxonomy(edit, request, report);
    if (!request.corpus.empty()) importCorpus(edit, request, progress, report);
    progress(phrase("Saving"), 0.95);
    edit.commit();
    return report;
}

}  // namespace taxo
