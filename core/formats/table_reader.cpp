#include "core/formats/table_reader.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/formats/header.h"
#include "core/formats/sources.h"
#include "core/formats/workbook.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

constexpr std::size_t kSampleBytes = 8 << 20;

std::string recogniseText(std::string_view head, const std::string& extension, bool mayBeTable) {
    if (extension == "json" || extension == "jsonl" || extension == "ndjson") return "json";
    const std::string_view start = trimmed(head.substr(0, 200));
    const auto opens = [&](char first, std::string_view second) {
        return start.starts_with(first) && trimmed(start.substr(1)).starts_with(second);
    };
    if (opens('{', "\"") || opens('[', "{")) return "json";

    auto lines = splitAt(head.substr(0, 64 << 10), "\n");
    std::erase(lines, "");
    const auto mostHave = [&](std::string_view part) {
        return std::ranges::count_if(lines, [&](auto line) { return contains(line, part); }) * 2 >
               std::ssize(lines);
    };
    if (mayBeTable && mostHave(kFastTextPrefix)) return "fasttext";
    return extension == "csv" || extension == "tsv" || (mayBeTable && mostHave("\t")) ? "csv" : "lines";
}

}  // namespace

std::vector<std::string> tableFormats() {
    return {"csv", "tsv", "xlsx", "parquet", "json", "jsonl", "lines", "fasttext"};
}

std::string binaryFormatOf(const Path& file) {
    if (std::error_code unknown; !is_regular_file(file, unknown)) return {};
    std::string magic(4, '\0');
    openForReading(file).read(magic.data(), std::ssize(magic));
    if (magic == "\xD0\xCF\x11\xE0")
        fail("{} is an old or password-protected Excel file. Save it as .xlsx or CSV.", file.string());
    return magic == "PK\3\4" ? "xlsx" : magic == "PAR1" ? "parquet" : "";
}

TableReader::TableReader(const Path& file, const ReadOptions& options,
                         std::span<const std::string> expectedNames)
    : name_(inputName(file)), format_(options.format) {
    open(file, options);
    std::size_t bytes = 0;
    for (Row row; sample_.size() < kSampleRows && bytes < kSampleBytes && nextFromSource(row);) {
        for (const Cell& cell : row.cells) bytes += sizeof cell + cell.text.size();
        sample_.push_back(row);
    }
    if (source_->columns() == nullptr) takeHeader(options, expectedNames, extensionOf(file) != "txt");
}

void TableReader::open(const Path& file, const ReadOptions& options) {
    if (format_.empty()) format_ = binaryFormatOf(file);
    if (format_ == "parquet") {
        source_ = openParquet(file);
        return;
    }
    if (format_ == "xlsx") {
        OpenSheet opened = openSheet(file, options.sheet);
        std::tie(source_, sheet_, sheets_) = std::tuple(std::move(opened.rows), opened.name, opened.allNames);
        return;
    }
    auto input = std::make_unique<TextInput>(file, options.encoding);
    if (format_.empty())
        format_ = recogniseText(input->buffered(), extensionOf(file), options.tablesInPlainText);
    if (format_ == "csv" || format_ == "tsv")
        source_ = openDelimited(std::move(input));
    else if (format_ == "json" || format_ == "jsonl")
        source_ = openJson(std::move(input));
    else if (format_ == "lines")
        source_ = openLines(std::move(input));
    else if (format_ == "fasttext")
        source_ = openFastText(std::move(input));
    else
        fail<UsageError>("\"{}\" is not a format that can be read. Choose from {}.", format_,
                         fmt::join(tableFormats(), ", "));
}

const std::vector<std::string>& TableReader::columns() const {
    return source_->columns() != nullptr ? *source_->columns() : gridColumns_;
}

bool TableReader::repeatsHeader(const Row& row) const {
    return header_.cells.size() > 1 &&
           std::ranges::equal(row.cells, header_.cells, [](const Cell& cell, const Cell& name) {
               return std::string_view(cell.text).substr(cell.text.starts_with("\uFEFF") ? 3 : 0) ==
                      name.text;
           });
}

bool TableReader::nextFromSource(Row& row) {
    while (source_->next(row)) {
        if (source_->columns() != nullptr) return true;
        // A sheet doesn't store its empty rows.
        if (row.line > lastLine_ && !sheets_.empty()) emptyRows_ += row.line - lastLine_ - 1;
        lastLine_ = row.line;
        if (!std::ranges::all_of(row.cells, &Cell::empty) && !repeatsHeader(row)) {
            row.emptyRowsAbove = std::exchange(emptyRows_, 0);
            blankLines_ = 0;
            return true;
        }
        ++emptyRows_;
        blankLines_ = row.cells.empty() ? blankLines_ + 1 : 0;
    }
    return false;
}

void TableReader::takeHeader(const ReadOptions& options, std::span<const std::string> expectedNames,
                             bool isSpreadsheet) {
    auto header =
        options.header == false ? std::nullopt : findHeader(sample_, {expectedNames, isSpreadsheet});
    if (options.header == true && !header && !sample_.empty()) header = 0;
    hasHeader_ = header.has_value();
    if (header) {
        titleRows_ = *header;
        header_ = sample_[*header];
        gridColumns_ = columnNames(header_);
        sample_.erase(sample_.begin(), sample_.begin() + static_cast<std::ptrdiff_t>(*header) + 1);
    }
    for (std::size_t i = 0; i < sample_.size(); ++i)
        if (repeatsHeader(sample_[i]))
            (i + 1 < sample_.size() ? sample_[i + 1].emptyRowsAbove : emptyRows_) +=
                sample_[i].emptyRowsAbove + 1;
    std::erase_if(sample_, [this](const Row& row) { return repeatsHeader(row); });
    for (Row& row : sample_) fitToHeader(row);
}

void TableReader::fitToHeader(Row& row) {
    while (row.cells.size() > gridColumns_.size() && row.cells.back().empty()) row.cells.pop_back();
    // In CSV, a cell too many means a delimiter in an unquoted text, and every later cell is shifted.
    if (hasHeader_ && format_ != "xlsx" && row.cells.size() > gridColumns_.size()) {
        row.fault = phrase(
            "it has {} cells, but the header has {}. Put quotes around a text that holds the delimiter.",
            row.cells.size(), gridColumns_.size());
        for (const Cell& cell : std::span(row.cells).subspan(1)) row.cells[0].text += " | " + cell.text;
        row.cells.resize(1);
    }
    while (gridColumns_.size() < row.cells.size())
        gridColumns_.push_back(std::to_string(gridColumns_.size() + 1));
}

bool TableReader::next(Row& row) {
    if (delivered_ < sample_.size()) {
        row = sample_[delivered_++];
        return true;
    }
    if (!nextFromSource(row)) return false;
    if (source_->columns() == nullptr) fitToHeader(row);
    return true;
}

}  // namespace taxo
