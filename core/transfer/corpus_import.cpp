#include "core/transfer/corpus_import.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/formats/text_input.h"
#include "core/store/documents.h"

#include "core/transfer/remembered.h"

namespace taxo {
namespace {

constexpr std::size_t kKeptSetAsideRows = 100'000;
/// Fewer copies of a text are counted again each time, which takes no memory.
constexpr int kNotedRepeats = 8;

/// Made-up ids come from the file's place and the text. So importing a file again finds its documents,
/// however its rows have moved, and another file never does.
std::uint64_t keySalt(const Path& file) {
    return is_regular_file(file) ? stableHash(canonical(file).string())
                                 : static_cast<std::uint64_t>(number(freshNodeId()));
}

}  // namespace

CorpusImport::CorpusImport(Edit& edit, const ImportRequest& request, TableReader& table, ImportReport& report)
    : edit_(edit),
      project_(edit.project()),
      request_(request),
      table_(table),
      report_(report),
      taxonomy_(project_.taxonomy()),
      maker_(table, report.mapping),
      placer_(project_, *taxonomy_, recallLabelChoices(project_, request.labels, !request.taxonomy.empty()),
              table, report.mapping),
      writer_(edit),
      salt_(keySalt(request.corpus)),
      relabelled_(project_.database()),
      dated_(project_.database(), table.name()) {}

void CorpusImport::run(const Progress& progress) {
    while (table_.next(row_)) {
        if (report_.read % 4096 == 0) progress(phrase("Importing"), 0.7 * table_.progress());
        importRow();
    }
    progress(phrase("Indexing"), 0.7);
    for (const Node& node : placer_.addedNodes()) edit_.putNode(node);
    relabelled_.finish([&](DocumentId id, PendingLabels::Entry entry) {
        if (edit_.annotate(id, std::move(entry.annotation)) || !entry.isOnlyChange) return;
        --report_.changed;
        ++report_.unchanged;
    });
    dated_.finish([&](DocumentId id, Split split) {
        if (split == Split::Train) return;
        const Document stored = readDocument(project_, id);
        Document moved = stored;
        moved.split = split;
        writer_.update(stored, moved);
    });
    writer_.finish();
    summarise();
}

void CorpusImport::importRow() {
    const bool isLine =
        row_.cells.size() <= 2 && (table_.format() == "lines" || table_.format() == "fasttext");
    if (isLine && trimmed(row_[0].text).empty() && row_[1].empty()) return;
    ++report_.read;
    if (!row_.fault.empty() && !request_.skipBrokenRows)
        failAt(table_.name(), row_.line,
               row_.fault + phrase(" To import the other rows anyway, skip broken rows (--skip-broken)."));
    if (!row_.fault.empty()) return setAside(row_.fault);
    maker_.make(row_, record_);
    if (request_.split) record_.split = request_.split;
    if (!record_.problem.empty()) return setAside(record_.problem);
    const auto known = record_.key.empty() ? makeUpKey() : findDocument(project_, record_.key);
    if (trimmed(record_.text).empty() && !known) return setAside(phrase("the text is empty."));
    if (known && wasImported(*known)) return joinLabels(readDocument(project_, *known));
    known ? update(readDocument(project_, *known)) : add();
}

std::optional<DocumentId> CorpusImport::makeUpKey() {
    const std::uint64_t hash = mixBits(salt_ ^ stableHash(record_.text));
    const auto repeats = repeats_.find(hash);
    for (int count = repeats == repeats_.end() ? 1 : repeats->second;; ++count) {
        if (count >= kNotedRepeats) repeats_[hash] = count;
        record_.key = count == 1 ? fmt::format("{:016x}", hash) : fmt::format("{:016x}-{}", hash, count);
        const auto known = findDocument(project_, record_.key);
        if (!known || !wasImported(*known)) return known;
    }
}

bool CorpusImport::wasImported(DocumentId id) const {
    return writer_.added(id) || (static_cast<std::size_t>(number(id)) < seen_.size() && seen_[number(id)]);
}

LabelOrigin CorpusImport::origin() const {
    return record_.isModelLabelled ? LabelOrigin::Model : LabelOrigin::Imported;
}

LabelPlacer::Placement CorpusImport::placeLabels() {
    try {
        return placer_.place(record_.labels, row_.line);
    } catch (const Error& error) {
        failAt(table_.name(), row_.line, error.what());
    }
}

void CorpusImport::add() {
    const bool byDate = !record_.split && !report_.mapping.date->empty();
    const Split split = record_.split ? *record_.split
                        : byDate      ? Split::Train
                                      : drawSplit(record_.group.empty() ? record_.text : record_.group);
    Annotation annotation{placeLabels().labels, origin()};

    const DocumentId id = writer_.add({{},
                                       record_.key,
                                       record_.text,
                                       record_.metadata,
                                       record_.weight.value_or(1),
                                       split,
                                       std::move(annotation)});
    if (byDate && !trimmed(record_.date).empty()) dated_.add(id, record_.date, row_.line);
    ++report_.added;
}

void CorpusImport::setAside(std::string reason) {
    ++report_.setAside;
    if (report_.setAsideRows.size() < kKeptSetAsideRows)
        report_.setAsideRows.push_back({row_.line, std::move(reason), row_.cells});
}

void CorpusImport::summarise() {
    report_.columns = table_.columns();
    report_.nodesAdded += std::ssize(placer_.addedNodes());
    report_.unknownLabels = placer_.unknownLabels();
    const auto warnIf = [&](std::int64_t count, std::string_view what) {
        if (count > 0) report_.warnings.push_back(fmt::format("{}: {}: {}.", table_.name(), what, count));
    };
    warnIf(static_cast<std::int64_t>(table_.titleRows()),
           phrase("rows above the header, which were not read"));
    if (table_.sheets().size() > 1 && request_.corpusOptions.sheet.empty())
        report_.warnings.push_back(phrase("{}: of its sheets, \"{}\" was read. You can choose another.",
                                          table_.name(), table_.sheet()));
    warnIf(joinedRows_, phrase("rows that repeat an earlier id and text, and only add their labels to it"));
    warnIf(replacedTexts_, phrase("documents whose text was replaced, since the file has their id"));
    warnIf(
        keptSplits_,
        phrase("documents that stay in their split though the file names another (--overwrite moves them)"));
    warnIf(report_.keptCorrections,
           phrase("corrections that were kept though the file has other labels (--overwrite replaces them)"));
    warnIf(report_.setAside - std::ssize(report_.setAsideRows),
           phrase("rows set aside that are too many to list"));
    if (taxonomy_->empty() && !placer_.addedNodes().empty()) rememberTreeSource(project_, true);
}

void importCorpus(Edit& edit, const ImportRequest& request, const Progress& progress, ImportReport& report) {
    TableReader table(request.corpus, request.corpusOptions, request.mapping.namedColumns());
    if (table.sample().empty()) fail("{} has no rows to import.", table.name());
    if (!request.skipBrokenRows && table.columns().empty()) requireSound(table, table.sample().front());
    if (table.sample().size() == 1 && std::ranges::any_of(table.columns(), [](const std::string& column) {
            return column.ends_with(".0");
        }))
        fail("{} holds columns and not records. In pandas, save it with to_json(orient=\"records\").",
             table.name());
    report.mapping = recallMapping(edit.project(), table, request.mapping);
    if (report.mapping.text->empty() &&
        (report.mapping.id->empty() || countDocuments(edit.project()).all == 0))
        fail("{} has no column of texts. Choose one with --text. Its columns are: {}.", table.name(),
             fmt::join(table.columns(), ", "));
    rememberMapping(edit.project(), table, report.mapping);
    CorpusImport(edit, request, table, report).run(progress);
    rememberMappedLabels(edit.project(), request.labels);
    if (report.setAside == report.read && report.keptCorrections == 0 && report.read > 0)
        failAt(table.name(), report.setAsideRows[0].line,
               phrase("no row could be imported with {}. In this one, {}", describe(report.mapping),
                      report.setAsideRows[0].reason));
}

}  // namespace taxo
