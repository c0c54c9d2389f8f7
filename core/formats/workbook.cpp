#include "core/formats/workbook.h"

#include <minizip/unzip.h>

#include <charconv>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// By ECMA-376, 18.8.30 for the built-in formats, and else by a day or a year outside quotes and brackets.
bool isDateFormat(int id, std::string_view code) {
    if (code.empty()) return (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31);
    for (std::size_t i = 0; i < code.size(); ++i) {
        if (contains("dyDY", code.substr(i, 1))) return true;
        if (code[i] == '\\')
            ++i;
        else if (code[i] == '"' || code[i] == '[')
            i = std::min(code.find(code[i] == '[' ? ']' : '"', i + 1), code.size());
    }
    return false;
}

std::vector<Workbook::Style> readStyles(const Path& file, const std::string& part) {
    std::vector<Workbook::Style> styles;
    std::map<std::string, std::string, std::less<>> codes;
    bool inCellStyles = false;
    const auto open = [&](const XmlTag& tag) {
        const std::string id(tag["numFmtId"]);
        if (tag.name == "numFmt") codes.try_emplace(id, tag["formatCode"]);
        if (tag.name == "xf" && inCellStyles)
            styles.push_back({isDateFormat(std::strtol(id.substr(0, 6).c_str(), nullptr, 10), codes[id]),
                              codes[id].size() < 40 && codes[id].find_first_not_of('0') == std::string::npos
                                  ? codes[id].size()
                                  : 0});
        if (tag.name == "cellXfs" || tag.name == "cellStyleXfs") inCellStyles = tag.name == "cellXfs";
    };
    WorkbookPart(file, part, {open}).parseAll();
    return styles;
}

std::vector<std::string> readStrings(const Path& file, const std::string& part) {
    std::vector<std::string> strings;
    bool inReadingAid = false;
    const auto open = [&](const XmlTag& tag) {
        if (tag.name == "si") strings.emplace_back();
        if (tag.name == "rPh") inReadingAid = true;
    };
    const auto close = [&](std::string_view name, std::string_view text) {
        if (name == "t" && !inReadingAid && !strings.empty()) strings.back() += unescapeCellText(text);
        if (name == "rPh") inReadingAid = false;
    };
    WorkbookPart(file, part, {open, close}).parseAll();
    return strings;
}

}  // namespace

WorkbookPart::WorkbookPart(const Path& file, const std::string& part, XmlParser::Handlers handlers)
    : file_(file.string()),
      archive_(unzOpen64(file_.c_str()), unzClose),
      parser_(file_, std::move(handlers)),
      piece_(64 << 10, '\0') {
    if (!archive_) fail("{} is not a whole .xlsx workbook. Save it again.", file_);
    unz_file_info64 info{};
    constexpr int kAnyCase = 2;
    open_ = unzLocateFile(archive_.get(), part.c_str(), kAnyCase) == UNZ_OK &&
            unzGetCurrentFileInfo64(archive_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) == UNZ_OK;

    size_ = info.uncompressed_size;  // minizip never unpacks more than this.
    checkUnpackedSize(file_, info.compressed_size, size_);
    if (open_ && unzOpenCurrentFile(archive_.get()) != UNZ_OK) fail("{} is damaged. Save it again.", file_);
}

bool WorkbookPart::advance() {
    if (!open_) return false;
    const int count = unzReadCurrentFile(archive_.get(), piece_.data(), piece_.size());
    open_ = count > 0;
    if (count < 0 || (count == 0 && unzCloseCurrentFile(archive_.get()) != UNZ_OK))
        fail("{} is damaged. Save it again.", file_);
    read_ += count;
    parser_.feed(std::string_view(piece_).substr(0, count), count == 0);
    return open_;
}

void WorkbookPart::parseAll() {
    if (size_ > limits::kWholeFileBytes)
        fail("{} unpacks to more than {} MiB of text, which is the limit for a workbook. Save it as CSV.",
             file_, limits::kWholeFileBytes >> 20);
    while (advance()) {
    }
}

Workbook::Workbook(Path path) : file(std::move(path)) {
    std::map<std::string, std::string, std::less<>>
        parts;  // By their ids, and by the last word of their types.
    const auto openRelation = [&](const XmlTag& tag) {
        const std::string target(tag["Target"]);
        const std::string_view type = tag["Type"];
        parts[std::string(tag["Id"])] = parts[std::string(type.substr(type.rfind('/') + 1))] =
            target.starts_with('/') ? target.substr(1) : "xl/" + target;
    };
    WorkbookPart(file, "xl/_rels/workbook.xml.rels", {openRelation}).parseAll();
    const auto open = [&](const XmlTag& tag) {
        if (tag.name == "sheet")
            sheets.push_back(
                {std::string(tag["name"]), parts[std::string(tag["id"])], contains(tag["state"], "idden")});
        if (tag.name == "workbookPr")
            countsFrom1904 = countsFrom1904 || tag["date1904"] == "1" || tag["date1904"] == "true";
    };
    WorkbookPart(file, "xl/workbook.xml", {open}).parseAll();
    if (sheets.empty())
        fail("{} is a zip archive, but no .xlsx workbook. Unpack it, or save it as .xlsx or CSV.",
             file.string());
    strings = readStrings(file, parts["sharedStrings"]);
    styles = readStyles(file, parts["styles"]);
}

std::string unescapeCellText(std::string_view text) {
    std::string result;
    for (auto at = text.find("_x"); at != std::string_view::npos && at + 6 < text.size();
         at = text.find("_x")) {
        unsigned code = 0;
        const char* digits = text.data() + at + 2;
        // Only control characters and the underscore need it, so anything past ASCII is the user's own text.
        const bool isEscape = std::from_chars(digits, digits + 4, code, 16).ptr == digits + 4 &&
                              digits[4] == '_' && code < 0x80;
        result.append(text.substr(0, at)).push_back(isEscape ? static_cast<char>(code) : '_');
        text.remove_prefix(at + (isEscape ? 7 : 1));
    }
    return result.append(text);
}

}  // namespace taxo
