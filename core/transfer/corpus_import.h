#pragma once

#include "core/store/document_writer.h"
#include "core/transfer/date_split.h"
#include "core/transfer/label_placer.h"
#include "core/transfer/pending_labels.h"

namespace taxo {

/// The corpus half of importFiles.
void importCorpus(Edit& edit, const ImportRequest& request, const Progress& progress, ImportReport& report);

/// One pass over a corpus. corpus_update.cpp has the rules for documents that the project already has.
class CorpusImport {
public:
    CorpusImport(Edit& edit, const ImportRequest& request, TableReader& table, ImportReport& report);
    void run(const Progress& progress);

private:
    void importRow();
    std::optional<DocumentId> makeUpKey();
    bool wasImported(DocumentId id) const;
    LabelOrigin origin() const;
    LabelPlacer::Placement placeLabels();
    void add();
    void update(const Document& stored);
    bool isProtected(const Annotation& annotation) const;
    /// A database exports a text with several labels as a row for each.
    void joinLabels(const Document& stored);
    void keepCorrection();
    void setAside(std::string reason);
    void summarise();

    Edit& edit_;
    Project& project_;
    const ImportRequest& request_;
    TableReader& table_;
    ImportReport& report_;
    std::shared_ptr<const Taxonomy> taxonomy_;
    RecordMaker maker_;
    LabelPlacer placer_;
    DocumentWriter writer_;
    std::uint64_t salt_;
    Row row_;
    Record record_;
    std::vector<bool> seen_;
    std::unordered_map<std::uint64_t, int> repeats_;  ///< Of the texts that repeat often.
    PendingLabels relabelled_;
    DateSplitter dated_;
    std::int64_t keptSplits_ = 0;
    std::int64_t joinedRows_ = 0;
    std::int64_t replacedTexts_ = 0;
};

}  // namespace taxo
