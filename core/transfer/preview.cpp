#include "core/transfer/preview.h"

#include "core/base/text.h"
#include "core/formats/column_names.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"
#include "core/transfer/label_placer.h"
#include "core/transfer/remembered.h"
#include "core/transfer/taxonomy_import.h"

namespace taxo {
namespace {

void previewTaxonomy(const Project& project, const ImportRequest& request, ImportPreview& preview) {
    TaxonomyFile file = readTaxonomy(request.taxonomy, request.taxonomyOptions, preview.offer);
    const NodeIndex before = preview.taxonomy.size();
    preview.taxonomy = mergedTaxonomy(project, file.taxonomy, request.overwrite).taxonomy;
    preview.taxonomyLayout = file.layout;
    preview.fileNodes = file.taxonomy.size();
    preview.newNodes = preview.taxonomy.size() - before;
    preview.warnings = std::move(file.warnings);
}

void previewCorpus(const Project& project, const ImportRequest& request, ImportPreview& preview) {
    const TableReader table(request.corpus, request.corpusOptions, request.mapping.namedColumns());

    std::tie(preview.format, preview.sheets, preview.sheet) =
        std::tuple(table.format(), table.sheets(), table.sheet());
    if (table.sample().empty()) fail("{} has no rows to import.", table.name());
    preview.hasHeader = table.hasHeader();
    preview.mapping = recallMapping(project, table, request.mapping);
    preview.columns = table.columns();
    preview.growsTree = recallLabelChoices(project, {}, !request.taxonomy.empty()).addAll;

    RecordMaker maker(table, preview.mapping);
    LabelPlacer placer(project, preview.taxonomy,
                       recallLabelChoices(project, request.labels, !request.taxonomy.empty()), table,
                       preview.mapping);
    std::vector<PreviewRow> rows;
    std::vector<std::optional<std::vector<NodeId>>> labels;
    Record record;
    for (const Row& row : table.sample()) {
        if (row.fault.empty())
            maker.make(row, record);
        else
            record = {.text = row[0].text, .problem = row.fault};
        auto placement = placer.place(record.labels, row.line);
        labels.push_back(std::move(placement.labels));
        rows.push_back({row,
                        record.key,
                        record.text,
                        {},
                        std::move(placement.unknown),
                        request.split ? request.split : record.split,
                        record.problem});
    }
    preview.unknownLabels = placer.unknownLabels();
    preview.taxonomy = placer.grownTaxonomy();
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (labels[i]) rows[i].labels = preview.taxonomy.indices(*labels[i]);
    preview.rows = std::move(rows);
    for (const Row& row : table.sample())
        if (!request.skipBrokenRows) requireSound(table, row);
}

}  // namespace

ImportPreview previewImport(const Project& project, const ImportRequest& request) {
    ImportPreview preview{*project.taxonomy()};
    try {
        if (!request.taxonomy.empty()) previewTaxonomy(project, request, preview);
        if (!request.corpus.empty()) previewCorpus(project, request, preview);
    } catch (const Cancelled&) {
        throw;
    } catch (const EncodingError& error) {
        preview.problem = error.cause();
        preview.needsEncoding =
            request.taxonomy.empty() || preview.fileNodes > 0 ? request.corpus : request.taxonomy;
    } catch (const Error& error) {
        preview.problem = error.what();
    }
    return preview;
}

bool looksLikeTaxonomy(const Path& file) {
    if (contains(" ttl nt rdf owl xml taxonomy ", " " + extensionOf(file) + " ")) return true;
    const std::string name = folded(file.filename().string());
    const bool isNamedSo =
        std::ranges::any_of(std::array{"taxonom", "hierarch", "categories", "tree", "labels."},
                            [&](const char* part) { return contains(name, part); });
    try {
        const TableReader table(file);
        const auto& columns = table.columns();
        const auto has = [&](std::string_view column) { return findColumn(columns, column).has_value(); };
        if (table.format() != "lines" && (has("text") || has("query") || has("token"))) return false;
        if (!columnsFor(columns, ColumnRole::Parent).empty() && has("source") == has("target")) return true;
        if (has("children") || has("subcategories") || isNamedSo) return true;
        const auto isNode = [](const Row& row) {
            return row.cells.size() == 1 &&
                   (contains(row[0].text, " > ") || row[0].text.find_first_of(" \t") == 0);
        };
        if (std::ranges::count_if(table.sample(), isNode) * 2 > std::ssize(table.sample())) return true;
        const auto levels = levelColumns(columns);
        const auto texts = columnsFor(columns, ColumnRole::Text);
        // A corpus repeats its paths. A taxonomy has each once.
        std::set<std::string> paths;
        for (const Row& row : table.sample()) {
            std::string path;
            for (const std::size_t level : levels) path += row[level].text + "\n";
            paths.insert(path);
        }
        return !levels.empty() && paths.size() == table.sample().size() &&
               (texts.empty() || paths.size() > 50);
    } catch (const Error&) {
        return isNamedSo;
    }
}

std::optional<Split> splitInName(const Path& file) {
    for (const Token& word : tokenize(file.filename().string()))
        if (const auto split = parseSplit(word.text)) return split;
    return std::nullopt;
}

}  // namespace taxo
