#include <set>

#include "core/base/error.h"

#include "core/formats/corpus_reader.h"
#include "core/formats/json_rows.h"
#include "core/formats/json_values.h"
#include "core/formats/table_writer.h"
#include "core/store/documents.h"
#include "core/store/history.h"
#include "core/taxonomy/path.h"
#include "core/transfer/exporter.h"

namespace taxo {
namespace {

/// With a fourth decimal where three would look like thousands.
Cell weightCell(double weight) {
    Cell cell = numberCell(weight);
    if (weight >= 1 && cell.text.size() > 4 && cell.text[cell.text.size() - 4] == '.') cell.text += '0';
    return cell;
}

using Kind = Cell::Kind;

/// A double holds this many digits exactly.
constexpr std::size_t kExactDigits = 15;

/// The columns that documents brought along, after those of the project.
class MetadataColumns {
public:
    void survey(const Document& document) {
        parse(document);
        isText_.resize(row_.cells.size());
        for (std::size_t i = 0; i < row_.cells.size(); ++i)
            if (!row_[i].empty() && (row_[i].kind != Kind::Number || row_[i].text.size() > kExactDigits))
                isText_[i] = true;
    }

    void addColumns(std::vector<Column>& columns) const {
        std::set<std::string> taken{std::string(kOriginColumn), std::string(kSeparatorColumn)};
        for (const Column& column : columns) taken.insert(column.name);
        for (std::size_t i = 0; i < parser_.columns().size(); ++i) {
            std::string name = parser_.columns()[i];
            while (!taken.insert(name).second) name += " (imported)";
            columns.push_back({name, isText_[i] ? Kind::Text : Kind::Number});
        }
    }

    void addCells(const Document& document, std::vector<Cell>& cells) {
        parse(document);
        cells.insert(cells.end(), row_.cells.begin(), row_.cells.end());
    }

private:
    void parse(const Document& document) {
        if (document.metadata.empty()) return row_.reset(0, parser_.columns().size());
        parser_.parse(document.metadata, 0, row_);
        if (!row_.fault.empty())
            fail("The other columns of the document {} can't be exported: {}", document.key, row_.fault);
    }

    JsonRowParser parser_;
    Row row_;
    std::vector<bool> isText_;
};

double rounded(double probability) {
    return std::round(probability * 1e4) / 1e4;
}

std::string marksOf(const Annotation& annotation) {
    std::vector<std::string_view> marks;
    if (annotation.origin == LabelOrigin::Model) marks.emplace_back("model-labelled");
    if (annotation.reviewed) marks.emplace_back("reviewed");
    if (annotation.flagged) marks.emplace_back("flagged");
    if (annotation.pinned) marks.emplace_back("pinned");
    if (annotation.displaced) marks.emplace_back("displaced");
    return fmt::format("{}", fmt::join(marks, ", "));
}

}  // namespace

void Exporter::writeCorpusTable() {
    MetadataColumns metadata;
    bool hasModelLabels = false;
    std::vector<std::string> firstLabels;
    forEachChosen([&](const Document& document) {
        if (report_.rows <= kSampleRows)
            std::ranges::move(labelsCell(document.annotation).items, std::back_inserter(firstLabels));
        metadata.survey(document);
        hasModelLabels = hasModelLabels || document.annotation.origin == LabelOrigin::Model;
    });
    std::vector<Column> columns{
        {"id"}, {"text"}, {"labels", Kind::List}, {"split"}, {"weight", Kind::Number}};
    if (hasModelLabels) columns.push_back({std::string(kOriginColumn)});
    const bool namesSeparator = misleadGuess(firstLabels);
    if (namesSeparator) columns.push_back({std::string(kSeparatorColumn)});
    metadata.addColumns(columns);
    writeTable(request_.file, format_, columns, [&](const RowWriter& write) {
        forEachChosen([&](const Document& document) {
            std::vector<Cell> cells{{document.key},
                                    {document.text},
                                    labelsCell(document.annotation),
                                    {std::string(splitName(document.split))},
                                    weightCell(document.weight)};
            if (hasModelLabels)
                cells.push_back({document.annotation.origin == LabelOrigin::Model ? "model" : ""});
            if (namesSeparator) cells.push_back({">"});
            metadata.addCells(document, cells);
            write(cells);
        });
    });
}

void Exporter::writePredictions() {
    const RunPredictions predictions(project_, requireRun(project_, request_.run).id);
    const std::vector<Column> columns{{"id"},
                                      {"text"},
                                      {"labels", Kind::List},
                                      {"predicted", Kind::List},
                                      {"confidence", Kind::Number},
                                      {"split"},
                                      {"weight", Kind::Number}};
    std::int64_t unscored = 0;
    writeTable(request_.file, format_, columns, [&](const RowWriter& write) {
        forEachChosen([&](const Document& document) {
            const auto prediction = predictions.read(project_, document.id);
            const bool isPinned = document.annotation.pinned && document.annotation.labels;
            unscored += prediction || isPinned ? 0 : 1;
            write(std::vector<Cell>{{document.key},
                                    {document.text},
                                    labelsCell(document.annotation),
                                    isPinned     ? labelsCell(document.annotation)
                                    : prediction ? pathsCell(prediction->labels)
                                                 : Cell(),
                                    isPinned     ? numberCell(1)
                                    : prediction ? numberCell(rounded(confidence(*prediction)))
                                                 : Cell(),
                                    {std::string(splitName(document.split))},
                                    weightCell(document.weight)});
        });
    });
    if (unscored > 0)
        report_.notes.push_back(
            phrase("Documents that the run has not scored, and that have no prediction: {}.", unscored));
}

void Exporter::writeHistory() {
    const std::vector<Column> columns{
        {"step", Kind::Number}, {"time"},  {"author"}, {"why"}, {"subject"}, {"id"}, {"before", Kind::List},
        {"after", Kind::List},  {"marks"}, {"note"}};
    const auto labels = [&](const Annotation& annotation) {
        if (!annotation.labels) return Cell();
        std::vector<std::string> paths;
        for (const NodeId node : *annotation.labels) paths.push_back(lastKnownPath(project_, node));
        return listCell(std::move(paths));
    };
    const auto place = [&](const StoredNode& stored) {
        const std::string above =
            stored.node.parent == kRootId ? "" : lastKnownPath(project_, stored.node.parent) + " > ";
        return stored.removed ? Cell() : listCell({above + formatPath({&stored.node.name, 1})});
    };
    writeTable(request_.file, format_, columns, [&](const RowWriter& write) {
        const std::int64_t last = number(historyPosition(project_));
        for (std::int64_t id = 1; id <= last; ++id) {
            progress_(phrase("Exporting"), static_cast<double>(id) / static_cast<double>(last));
            const Step step = readStep(project_, StepId{id});
            const auto writeChange = [&](std::vector<Cell> cells) {
                cells.insert(cells.begin(),
                             {numberCell(static_cast<double>(id)), {step.time}, {step.author}, {step.why}});
                cells.resize(columns.size());
                write(cells);
                ++report_.rows;
            };
            // The nodes that an import brings would bury what people did.
            if (step.kind == StepKind::Import) writeChange({{"import"}});
            for (const NodeChange& change :
                 step.kind == StepKind::Import ? std::vector<NodeChange>() : nodeChanges(project_, step.id))
                writeChange({{"node"},
                             {change.after.node.externalId},
                             place(change.before),
                             place(change.after),
                             {},
                             {change.after.node.description}});
            forEachDocumentChange(project_, step.id, [&](const DocumentChange& change) {
                writeChange({{"document"},
                             {readDocument(project_, change.id, Detail::WithoutText).key},
                             labels(change.before),
                             labels(change.after),
                             {marksOf(change.after)},
                             {change.after.note}});
            });
        }
    });
}

}  // namespace taxo
