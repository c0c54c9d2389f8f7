#pragma once

#include <memory>
#include <optional>

#include "core/base/files.h"
#include "core/formats/table.h"

namespace taxo {

/// What a file can't always say about itself. Whatever is left empty is recognised.
struct ReadOptions {
    std::string format;  ///< One of tableFormats().
    std::string encoding;
    std::string sheet;
    std::optional<bool> header;
    /// Whether a file that isn't named as a table may be one.
    bool tablesInPlainText = true;
};

/// How many rows the guesses are made from.
inline constexpr std::size_t kSampleRows = 2000;

std::vector<std::string> tableFormats();

/// The format that a file's first bytes show, if it is not text: `xlsx` or `parquet`.
std::string binaryFormatOf(const Path& file);

/// Any corpus file, or `-`, as named columns and a stream of rows.
class TableReader {
public:
    /// `expectedNames` are columns that the user named, which helps to find the header.
    explicit TableReader(const Path& file, const ReadOptions& options = {},
                         std::span<const std::string> expectedNames = {});

    const std::string& name() const { return name_; }
    const std::string& format() const { return format_; }
    /// Grows when a later record brings a new key.
    const std::vector<std::string>& columns() const;
    bool hasHeader() const { return hasHeader_; }
    /// Rows above the header, which are not read.
    std::size_t titleRows() const { return titleRows_; }
    /// A workbook's sheets, and the one that is read.
    const std::vector<std::string>& sheets() const { return sheets_; }
    const std::string& sheet() const { return sheet_; }
    /// The first rows, to guess from. next() delivers them too.
    const std::vector<Row>& sample() const { return sample_; }

    /// Leaves out a grid's empty rows, and its header where files that were joined repeat it.
    bool next(Row& row);
    /// Once next() has returned false: the empty rows at the end, but for blank lines.
    std::size_t emptyRowsAtEnd() const { return emptyRows_ - blankLines_; }
    double progress() const { return source_->progress(); }

private:
    void open(const Path& file, const ReadOptions& options);
    bool nextFromSource(Row& row);
    void takeHeader(const ReadOptions& options, std::span<const std::string> expectedNames,
                    bool isSpreadsheet);
    void fitToHeader(Row& row);
    bool repeatsHeader(const Row& row) const;

    std::string name_;
    std::string format_;
    std::unique_ptr<RowSource> source_;
    std::vector<std::string> gridColumns_;
    std::vector<std::string> sheets_;
    std::string sheet_;
    std::vector<Row> sample_;
    std::size_t delivered_ = 0;
    std::size_t titleRows_ = 0;
    Row header_;
    std::size_t lastLine_ = 0;
    std::size_t emptyRows_ = 0;
    std::size_t blankLines_ = 0;
    bool hasHeader_ = true;
};

}  // namespace taxo
