#pragma once

#include "core/corpus/split.h"
#include "core/formats/label_syntax.h"
#include "core/formats/mapping.h"

namespace taxo {

/// An export has this column if a model wrote some labels, so that they don't come back as truth.
inline constexpr std::string_view kOriginColumn = "label_origin";

/// A row of a corpus, read through a mapping.
struct Record {
    std::string key;  ///< Empty without an id.
    std::string text;
    std::optional<WrittenLabels> labels;  ///< No value: not labelled yet. Empty: belongs nowhere.
    bool isModelLabelled = false;
    std::optional<double> weight;
    std::optional<Split> split;
    std::string group;
    std::string date;
    std::string metadata;  ///< The other columns as a JSON object, or empty.
    std::string problem;   ///< Why a value of the row can't be used.
};

/// Turns the rows of a table into records. The table must outlive it.
class RecordMaker {
public:
    /// The mapping must be complete.
    RecordMaker(const TableReader& table, Mapping mapping);

    void make(const Row& row, Record& record);
    /// Each of these is one part of make().
    void readText(const Row& row, std::string& text) const;
    std::optional<WrittenLabels> labelsOf(const Row& row) const;
    std::string_view keyOf(const Row& row) const;
    bool hasIds() const { return !mapping_.id->empty(); }

private:
    void locateColumns();
    void readValues(const Row& row, Record& record) const;

    const TableReader& table_;
    Mapping mapping_;
    std::size_t width_ = 0;
    std::vector<std::size_t> text_;
    std::vector<std::size_t> labels_;
    std::vector<std::size_t> others_;
    std::size_t id_ = 0;
    std::size_t weight_ = 0;
    std::size_t split_ = 0;
    std::size_t group_ = 0;
    std::size_t date_ = 0;
    std::size_t origin_ = 0;
    std::optional<bool> decimalComma_;
};

/// Fails with the file and line if the row couldn't be parsed.
void requireSound(const TableReader& table, const Row& row);

/// The id and text of every row of any corpus file, or of `-`, in order. Without an id column, only its place
/// links a result to its row, so a table's empty rows count too.
/// A `.txt` file is a text a line, whatever it holds. Standard input is JSON Lines or a text a line.
class TextReader {
public:
    explicit TextReader(const Path& file, const Mapping& given = {}, const ReadOptions& options = {});

    /// A row without an id goes by its number, from 1.
    bool next(std::string& id, std::string& text);
    double progress() const { return table_.progress(); }

private:
    TableReader table_;
    RecordMaker maker_;
    Row row_;
    bool holdsRow_ = false;
    bool ended_ = false;
    std::size_t emptyRows_ = 0;  ///< Still to come before row_.
    std::size_t count_ = 0;
};

}  // namespace taxo
