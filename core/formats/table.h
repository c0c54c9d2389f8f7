#pragma once

#include <span>
#include <string>
#include <vector>

namespace taxo {

/// A value as it is written: `007` and `NA` stay text.
struct Cell {
    enum class Kind { Text, Number, List };

    std::string text;  ///< Of a number or a list, its JSON.
    Kind kind = Kind::Text;
    std::vector<std::string> items;

    bool empty() const { return text.empty(); }
    bool isList() const { return kind == Kind::List; }
    void clear() {
        text.clear();
        kind = Kind::Text;
        items.clear();
    }
};

struct Row {
    std::size_t line = 0;
    std::vector<Cell> cells;
    /// Why the row can't be parsed. Its one cell then holds what the file has there.
    std::string fault;
    std::size_t emptyRowsAbove = 0;  ///< That TableReader left out.

    /// Cells past the row's end are empty.
    const Cell& operator[](std::size_t column) const {
        static const Cell missing;
        return column < cells.size() ? cells[column] : missing;
    }
    /// Makes this a row of empty cells, keeping their memory.
    void reset(std::size_t newLine, std::size_t width) {
        line = newLine;
        fault.clear();
        cells.resize(width);
        for (Cell& cell : cells) cell.clear();
    }
};

/// The rows of one container format. To add a format, implement this and list it in table_reader.cpp.
class RowSource {
public:
    RowSource() = default;
    RowSource(const RowSource&) = delete;
    RowSource& operator=(const RowSource&) = delete;
    virtual ~RowSource() = default;

    /// Overwrites `row`. Returns false after the last one.
    virtual bool next(Row& row) = 0;
    /// The share of the file that has been read.
    virtual double progress() const = 0;
    /// The columns met so far, or null for a grid, whose header is among its rows.
    virtual const std::vector<std::string>* columns() const { return nullptr; }
};

struct Column {
    std::string name;
    Cell::Kind kind = Cell::Kind::Text;
};

}  // namespace taxo
