#pragma once

#include <QString>

#include "core/corpus/document.h"
#include "core/evaluation/errors.h"
#include "core/listing/filter.h"

namespace taxo::ui {

/// A document beside its prediction.
struct DocumentRow {
    Document document;
    std::optional<NodeSet> labels;
    std::optional<NodeSet> predicted;
    float confidence = 0;
    std::vector<ErrorKind> errors;

    QString errorsText() const;
};

/// Reads rows with the predictions that a filter means.
class RowReader {
public:
    /// `current` spares reading the current run's tree again.
    RowReader(const Project& project, const DocumentFilter& filter,
              std::shared_ptr<const RunPredictions> current);

    DocumentRow read(DocumentId id) const;
    const Taxonomy& taxonomy() const { return *taxonomy_; }

private:
    const Project& project_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    std::shared_ptr<const RunPredictions> run_;
    PredictionSource source_;
};

}  // namespace taxo::ui
