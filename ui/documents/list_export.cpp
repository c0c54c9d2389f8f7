#include "ui/documents/list_export.h"

#include "core/formats/table_writer.h"
#include "ui/models/document_row.h"

namespace taxo::ui {
namespace {

using Kind = Cell::Kind;

Cell pathsCell(const Taxonomy& taxonomy, const std::optional<NodeSet>& nodes) {
    if (!nodes) return {};
    const std::vector<std::string> paths = taxonomy.paths(*nodes);
    return {toLine(paths), Kind::List, paths};
}

std::array<Cell, 8> cellsOf(const Taxonomy& taxonomy, const DocumentRow& row) {
    return {{{row.document.key},
             {row.document.text},
             pathsCell(taxonomy, row.labels),
             pathsCell(taxonomy, row.predicted),
             {row.predicted ? fmt::format("{:.4f}", row.confidence) : "", Kind::Number},
             {row.errorsText().toStdString()},
             {std::string(splitName(row.document.split))},
             {fmt::to_string(row.document.weight), Kind::Number}}};
}

}  // namespace

void exportList(Session& session, std::vector<DocumentId> documents, const DocumentFilter& filter,
                const QString& file) {
    const auto work = [documents = std::move(documents), filter, file, current = session.state().predictions](
                          Project& project, const Progress& progress) {
        const std::vector<Column> columns{{"id"},
                                          {"text"},
                                          {"labels", Kind::List},
                                          {"predicted", Kind::List},
                                          {"confidence", Kind::Number},
                                          {"error"},
                                          {"split"},
                                          {"weight", Kind::Number}};
        const Transaction snapshot(project.database(), Transaction::Mode::Read);
        const RowReader reader(project, filter, current);
        writeTable(pathOf(file), {}, columns, [&](const RowWriter& write) {
            for (std::size_t row = 0; row < documents.size(); ++row) {
                progress({}, static_cast<double>(row) / static_cast<double>(documents.size()));
                write(cellsOf(reader.taxonomy(), reader.read(documents[row])));
            }
        });
    };
    QObject::connect(session.jobs().run(Session::tr("Exporting the list"), work), &Job::succeeded, &session,
                     [&session, file] { session.say(Session::tr("Saved %1").arg(file)); });
}

}  // namespace taxo::ui
