#include "ui/models/document_row.h"

#include "core/store/documents.h"

namespace taxo::ui {

QString DocumentRow::errorsText() const {
    QStringList names;
    for (const ErrorKind kind : errors) names << QString::fromStdString(errorKindName(kind));
    return names.join(", ");
}

RowReader::RowReader(const Project& project, const DocumentFilter& filter,
                     std::shared_ptr<const RunPredictions> current)
    : project_(project), taxonomy_(project.taxonomy()), run_(std::move(current)), source_(filter.source) {
    if (!run_ && !filter.run) return;
    const RunId wanted = filter.run ? *filter.run : run_->run();
    if (!run_ || run_->run() != wanted || &run_->labeller().taxonomy() != taxonomy_.get())
        run_ = std::make_shared<const RunPredictions>(project, wanted);
}

DocumentRow RowReader::read(DocumentId id) const {
    DocumentRow row{readDocument(project_, id)};
    const Annotation& annotation = row.document.annotation;
    if (annotation.labels) row.labels = taxonomy_->indices(*annotation.labels);
    if (const auto prediction = run_ ? run_->read(project_, id, source_) : std::nullopt) {
        row.predicted = prediction->labels;
        row.confidence = confidence(*prediction);
        if (annotation.isTruth()) row.errors = errorKinds(*taxonomy_, *row.labels, prediction->labels);
    }
    return row;
}

}  // namespace taxo::ui
