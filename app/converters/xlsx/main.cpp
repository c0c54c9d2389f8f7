// taxoscope-xlsx write FILE SPOOL

#include <xlsxwriter.h>

#include "app/converters/protocol.h"

namespace taxo::converter {
namespace {

void check(lxw_error error, lxw_row_t row) {
    if (error == LXW_ERROR_MAX_STRING_LENGTH_EXCEEDED)
        throw std::runtime_error(fmt::format(
            "row {} has more than the 32,767 characters that fit in a cell. Export as CSV", row + 1));
    if (error == LXW_ERROR_WORKSHEET_INDEX_OUT_OF_RANGE)
        throw std::runtime_error("a sheet holds only 1,048,576 rows. Export as CSV");
    if (error != LXW_NO_ERROR) throw std::runtime_error(lxw_strerror(error));
}

/// In a workbook `_x0041_` means `A`, so a text that holds such a sequence itself escapes its underscore.
std::string escaped(std::string text) {
    for (auto at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 1))
        if (at + 6 < text.size() && text[at + 6] == '_') text.insert(at + 1, "x005F_"), at += 6;
    for (auto at = text.find('\0'); at != std::string::npos; at = text.find('\0', at))
        text.replace(at, 1, "_x0000_");
    // The library takes a text in these tags for ready-made XML.
    if (text.starts_with("<r>")) text.replace(0, 1, "_x003C_");
    return text;
}

void write(const char* file, Spool spool) {
    lxw_workbook_options options{.constant_memory = LXW_TRUE};
    auto unfinished = owned(workbook_new_opt(file, &options), lxw_workbook_free);
    lxw_workbook* workbook = unfinished.get();
    lxw_worksheet* sheet = workbook == nullptr ? nullptr : workbook_add_worksheet(workbook, nullptr);
    if (sheet == nullptr) throw std::runtime_error("there is no room for temporary files");
    lxw_format* bold = workbook_add_format(workbook);
    format_set_bold(bold);
    // With the format Text, a cell that starts with `=` stays text even after someone edits it.
    lxw_format* text = workbook_add_format(workbook);
    format_set_num_format(text, "@");

    lxw_col_t column = 0;
    for (const auto& [name, kind] : spool.columns().items()) {
        const bool isWide = name == "text" || name == "labels" || name == "predicted" || name == "path";
        check(worksheet_set_column(sheet, column, column, isWide ? 50 : 14, nullptr), 0);
        check(worksheet_write_string(sheet, 0, column++, escaped(name).c_str(), bold), 0);
    }
    worksheet_freeze_panes(sheet, 1, 0);
    lxw_row_t row = 1;
    for (Json cells; spool.next(cells); ++row) {
        column = 0;
        for (const Json& cell : cells) {
            if (cell.is_number())
                check(worksheet_write_number(sheet, row, column, cell.get<double>(), nullptr), row);
            if (cell.is_string())
                check(worksheet_write_string(sheet, row, column, escaped(cell).c_str(), text), row);
            ++column;
        }
    }
    check(workbook_close(unfinished.release()), row);
}

}  // namespace
}  // namespace taxo::converter

int main(int argc, char** argv) {
    using namespace taxo::converter;
    return run(argc, argv, [](std::span<char*> arguments) { write(arguments[1], Spool(arguments[2])); });
}
