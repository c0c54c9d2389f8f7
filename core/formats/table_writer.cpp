#include "core/formats/table_writer.h"

#include <zlib.h>

#include "core/base/text.h"
#include "core/formats/converter.h"
#include "core/formats/json_values.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

using Producer = std::function<void(const RowWriter&)>;

/// A list in one cell: `A; B`, or JSON where that could be misread.
std::string flattened(const Cell& cell) {
    const auto isPlain = [](const std::string& item) {
        return item.find_first_of(";|\n") == std::string::npos && !item.starts_with('[');
    };
    const bool joins = !cell.items.empty() && std::ranges::all_of(cell.items, isPlain);
    return joins ? fmt::format("{}", fmt::join(cell.items, "; ")) : cell.text;
}

void appendField(std::string& line, std::string_view text, bool isNumber) {
    const bool isGuarded = !isNumber && looksLikeFormula(text);
    // Every usual delimiter is quoted, since a spreadsheet splits at the one of its locale.
    const bool isQuoted = text.find_first_of(std::string_view(",;\t\"\r\n\0", 7)) != std::string_view::npos ||
                          trimmed(text).size() != text.size();
    if (isQuoted) line += '"';
    if (isGuarded) line += '\'';
    if (isQuoted)
        line += replaced(text, "\"", "\"\"") + '"';
    else
        line += text;
}

void writeDelimited(std::ostream& out, char delimiter, std::span<const Column> columns,
                    const Producer& produce) {
    std::string line;
    const RowWriter write = [&](std::span<const Cell> cells) {
        line.clear();
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (i > 0) line += delimiter;
            if (columns[i].kind == Cell::Kind::List)
                appendField(line, flattened(cells[i]), false);
            else
                appendField(line, cells[i].text, cells[i].kind == Cell::Kind::Number);
        }
        out << line << '\n';
    };
    std::vector<Cell> header;
    for (const Column& column : columns) header.push_back({column.name});
    write(header);
    produce(write);
}

void writeJson(std::ostream& out, bool asArray, std::span<const Column> columns, const Producer& produce) {
    std::string line;
    if (asArray) out << '[';
    produce([&](std::span<const Cell> cells) {
        if (asArray) out << (line.empty() ? "\n" : ",\n");
        line.assign(1, '{');
        for (std::size_t i = 0; i < cells.size(); ++i) appendJsonMember(line, columns[i].name, cells[i]);
        out << line << (asArray ? "}" : "}\n");
    });
    if (asArray) out << "\n]\n";
}

/// The rows for a converter, each cell in the kind of its column.
void writeSpool(std::ostream& out, bool keepsLists, std::span<const Column> columns,
                const Producer& produce) {
    writeJson(out, false, columns, [&](const RowWriter& write) {
        std::vector<Cell> row;
        for (const Column& column : columns)
            row.push_back({column.kind == Cell::Kind::Number ? "number"
                           : column.kind == Cell::Kind::List ? "list"
                                                             : "text"});
        write(row);
        produce([&](std::span<const Cell> cells) {
            for (std::size_t i = 0; i < cells.size(); ++i) {
                const bool isFlattened = columns[i].kind == Cell::Kind::List && !keepsLists;
                row[i] = isFlattened ? Cell{flattened(cells[i])} : Cell{cells[i].text, columns[i].kind};
            }
            write(row);
        });
    });
}

/// Runs `work` with a name beside `file` for data that is on its way there.
void withScratchFile(const Path& file, const std::function<void(const Path&)>& work) {
    const Path scratch = file.string() + ".part";
    const auto remove = [](const Path* path) {
        std::error_code ignored;
        std::filesystem::remove(*path, ignored);
    };
    const std::unique_ptr<const Path, decltype(remove)> owner(&scratch);
    work(scratch);
}

void convert(const Path& file, const std::string& format, std::span<const Column> columns,
             const Producer& produce) {
    replaceFile(file, [&](const Path& temporary) {
        withScratchFile(temporary, [&](const Path& spool) {
            writeFile(spool,
                      [&](std::ostream& out) { writeSpool(out, format == "parquet", columns, produce); });
            Converter converter(format, {"write", temporary.string(), spool.string()}, file.string());
            for (std::string_view line; converter.readLine(line);) {
            }
        });
    });
}

bool compress(const Path& from, const Path& to) {
    std::ifstream in = openForReading(from);
    gzFile out = gzopen(to.string().c_str(), "wb");
    bool sound = out != nullptr;
    for (std::string piece(256 << 10, '\0'); sound && in.read(piece.data(), std::ssize(piece)).gcount() > 0;)
        sound = gzwrite(out, piece.data(), static_cast<unsigned>(in.gcount())) > 0;
    return gzclose(out) == Z_OK && sound;
}

}  // namespace

std::vector<std::string> writableTableFormats() {
    return {"csv", "tsv", "xlsx", "jsonl", "json", "parquet"};
}

void writeTextFile(const Path& file, const std::function<void(std::ostream&)>& write) {
    if (file.extension() != ".gz") return writeFile(file, write);
    replaceFile(file, [&](const Path& temporary) {
        withScratchFile(temporary, [&](const Path& plain) {
            writeFile(plain, write);
            if (!compress(plain, temporary))
                fail("{}: can't be written. Check the folder and its free space.", file.string());
        });
    });
}

void writeTable(const Path& file, std::string format, std::span<const Column> columns,
                const Producer& produce) {
    if (format.empty()) format = extensionOf(file);
    if (std::ranges::count(writableTableFormats(), format) == 0)
        fail<UsageError>("{}: a table can't be saved as \"{}\". Choose from {}.", file.string(), format,
                         fmt::join(writableTableFormats(), ", "));
    if (format == "xlsx" || format == "parquet") return convert(file, format, columns, produce);
    writeTextFile(file, [&](std::ostream& out) {
        if (format.starts_with("json"))
            writeJson(out, format == "json", columns, produce);
        else
            writeDelimited(out, format == "csv" ? ',' : '\t', columns, produce);
    });
}

}  // namespace taxo
