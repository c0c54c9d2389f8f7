#include "core/formats/corpus_reader.h"

#include <set>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/column_names.h"
#include "core/formats/json_values.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"
#include "core/taxonomy/path.h"

namespace taxo {
namespace {

constexpr std::size_t kNoColumn = SIZE_MAX;

bool isLabelStudioBookkeeping(std::string_view column) {
    constexpr std::string_view kColumns =
        " file_upload drafts predictions created_at updated_at inner_id total_annotations "
        "cancelled_annotations "
        "total_predictions comment_count unresolved_comment_count last_comment_updated_at project updated_by "
        "comment_authors ";
    return contains(kColumns, fmt::format(" {} ", column));
}

/// Whether the column shows that it writes 1,5 or that it writes 1.5.
std::optional<bool> usesDecimalComma(const TableReader& table, std::size_t column) {
    std::size_t longestWhole = 0;
    bool hasSmallWhole = false;
    std::set<char> groupMarks;
    bool hasPaddedGroup = false;
    for (const Row& row : table.sample()) {
        const std::string& text = row[column].text;
        hasSmallWhole = hasSmallWhole || (isDigits(text) && text.size() < 4);
        longestWhole = std::max(longestWhole, isDigits(text) ? text.size() : 0);
        hasPaddedGroup = hasPaddedGroup || (contains(text, ",") && text.ends_with('0'));
        const std::size_t last = text.find_last_of(".,");
        if (last == std::string::npos || !parseNumber(text, true)) continue;
        if (text.find_first_of(".,") != last) return (text[last] == ',') == (text.find(text[last]) == last);
        if (text.size() - last != 4 || text.starts_with('0')) return text[last] == ',';
        groupMarks.insert(text[last]);
    }
    // Counts that are whole up to the hundreds, and never have four digits in a row, go on with 1.309 or
    // 1,309.
    if (longestWhole == 3 && groupMarks.size() == 1) return groupMarks.contains('.');
    // Where 35 has no decimals, 1,200 wouldn't have been padded to three.
    return hasSmallWhole && hasPaddedGroup ? std::optional(false) : std::nullopt;
}

bool meansNoNumber(std::string_view text) {
    return contains("|nan|na|n/a|#n/a|null|none|-||", fmt::format("|{}|", folded(text)));
}

ReadOptions optionsForTexts(const Path& file, const Mapping& given, ReadOptions options) {
    options.tablesInPlainText = file != "-" || given.text.has_value();
    if (options.format.empty() && extensionOf(file) == "txt" && !given.text) options.format = "lines";
    return options;
}

Mapping mappingForTexts(const TableReader& table, const Mapping& given) {
    if (table.sample().empty()) return completeMapping(table, {});
    Mapping mapping = completeMapping(table, given);
    if (mapping.text->empty()) {
        requireSound(table, table.sample().front());
        fail("{} has no column of texts. Choose one with --text. Its columns are: {}.", table.name(),
             fmt::join(table.columns(), ", "));
    }
    return mapping;
}

}  // namespace

RecordMaker::RecordMaker(const TableReader& table, Mapping mapping)
    : table_(table), mapping_(std::move(mapping)) {
    locateColumns();
    decimalComma_ = usesDecimalComma(table, weight_);
}

void RecordMaker::locateColumns() {
    const std::vector<std::string>& columns = table_.columns();
    const auto locate = [&](const std::string& name) {
        const auto column = std::ranges::find(columns, name);
        return name.empty() || column == columns.end() ? kNoColumn
                                                       : static_cast<std::size_t>(column - columns.begin());
    };
    // In JSON, one of the standard keys may first appear long after the rows that were guessed from.
    for (std::size_t column = width_; width_ > 0 && column < columns.size(); ++column) {
        if (columns[column] == "labels" && mapping_.labels->empty()) mapping_.labels = {{"labels"}};
        if (columns[column] == "id" && mapping_.id->empty()) mapping_.id = "id";
        if (columns[column] == "split" && mapping_.split->empty()) mapping_.split = "split";
        if (columns[column] == "weight" && mapping_.weight->empty()) mapping_.weight = "weight";
    }
    width_ = columns.size();
    text_.clear();
    labels_.clear();
    others_.clear();
    std::ranges::transform(*mapping_.text, std::back_inserter(text_), locate);
    std::ranges::transform(*mapping_.labels, std::back_inserter(labels_), locate);
    std::tie(id_, weight_, split_) =
        std::tuple(locate(*mapping_.id), locate(*mapping_.weight), locate(*mapping_.split));
    std::tie(group_, date_) = std::pair(locate(*mapping_.group), locate(*mapping_.date));
    origin_ = locate(std::string(kOriginColumn));
    const bool isJson = table_.format().starts_with("json");
    const bool fromLabelStudio = isJson && locate("annotations") != kNoColumn;
    for (std::size_t column = 0; column < width_; ++column) {
        // HiAGM's tokens only repeat the text.
        const bool used = (isJson && columns[column] == "token") || columns[column] == kSeparatorColumn ||
                          column == origin_ || column == id_ || column == weight_ || column == split_ ||
                          std::ranges::count(labels_, column) > 0 ||
                          (text_.size() == 1 && column == text_[0]);
        if (!used && !(fromLabelStudio && isLabelStudioBookkeeping(columns[column])))
            others_.push_back(column);
    }
}

std::string_view RecordMaker::keyOf(const Row& row) const {
    return trimmed(row[id_].text).empty() ? std::string_view() : row[id_].text;
}

void RecordMaker::readText(const Row& row, std::string& text) const {
    text.clear();
    const auto append = [&](const std::string& part) {
        if (!text.empty() && !part.empty()) text += ' ';
        text += part;
    };
    for (const std::size_t column : text_) {
        if (row[column].isList())
            std::ranges::for_each(row[column].items, append);
        else
            append(row[column].text);
    }
    if (text.size() > limits::kTextBytes)
        failAt(table_.name(), row.line,
               phrase("the text is longer than {} MiB, which is the limit. Shorten it.",
                      limits::kTextBytes >> 20));
}

std::optional<WrittenLabels> RecordMaker::labelsOf(const Row& row) const {
    WrittenLabels written;
    bool saysNowhere = false;
    const bool areLevels = labels_.size() > 1 && mapping_.labelColumns == LabelColumns::Levels;
    for (const std::size_t column : labels_) {
        const Cell& cell = row[column];
        const std::string_view text = trimmed(cell.text);
        const auto literal = cell.isList() || areLevels ? std::nullopt : parseListLiteral(text);
        if (cell.isList() || literal) {
            saysNowhere = (literal ? *literal : cell.items).empty();
            for (const std::string& item : literal ? *literal : cell.items)
                if (!trimmed(item).empty()) written.labels.push_back(item);
        } else if (!text.empty()) {
            written.labels.emplace_back(text);
            written.mayHoldLists = !areLevels;
        }
    }
    if (written.labels.empty() && !saysNowhere) return std::nullopt;
    if (areLevels && !written.labels.empty()) written.labels = {formatPath(written.labels)};
    return written;
}

void RecordMaker::readValues(const Row& row, Record& record) const {
    record.problem.clear();
    const Cell& weight = row[weight_];
    record.weight = weight.empty()
                        ? std::nullopt
                        : parseNumber(weight.text, weight.kind == Cell::Kind::Number ? false : decimalComma_);
    if (!weight.empty() && record.weight.value_or(-1) < 0 && !meansNoNumber(weight.text))
        record.problem = phrase(
            "the weight \"{}\" is not clearly a number of 0 or more. Write it like 1234.5.", weight.text);
    const Cell& split = row[split_];
    record.split = split.empty() ? std::nullopt : parseSplit(split.text);
    if (!split.empty() && !record.split)
        record.problem = phrase("the split \"{}\" is not train, val or test.", split.text);
    record.isModelLabelled = row[origin_].text == "model";
    record.group = row[group_].text;
    record.date = row[date_].text;
}

void RecordMaker::make(const Row& row, Record& record) {
    if (table_.columns().size() != width_) locateColumns();
    record.key = keyOf(row);
    readText(row, record.text);
    record.labels = labelsOf(row);
    readValues(row, record);
    record.metadata.clear();
    for (const std::size_t column : others_) {
        if (row[column].empty()) continue;
        if (record.metadata.empty()) record.metadata = "{";
        appendJsonMember(record.metadata, table_.columns()[column], row[column]);
    }
    if (!record.metadata.empty()) record.metadata += '}';
}

void requireSound(const TableReader& table, const Row& row) {
    if (!row.fault.empty()) failAt(table.name(), row.line, row.fault);
}

TextReader::TextReader(const Path& file, const Mapping& given, const ReadOptions& options)
    : table_(file, optionsForTexts(file, given, options), given.namedColumns()),
      maker_(table_, mappingForTexts(table_, given)) {}

bool TextReader::next(std::string& id, std::string& text) {
    if (!holdsRow_ && !ended_) {
        holdsRow_ = table_.next(row_);
        ended_ = !holdsRow_;
        if (!maker_.hasIds()) emptyRows_ = holdsRow_ ? row_.emptyRowsAbove : table_.emptyRowsAtEnd();
    }
    if (emptyRows_ > 0) {
        --emptyRows_;
        id = std::to_string(++count_);
        text.clear();
        return true;
    }
    if (!std::exchange(holdsRow_, false)) return false;
    requireSound(table_, row_);
    ++count_;
    id = maker_.keyOf(row_);
    if (id.empty()) id = std::to_string(count_);
    maker_.readText(row_, text);
    return true;
}

}  // namespace taxo
