#pragma once

#include <memory>

#include "core/base/files.h"
#include "core/formats/table.h"
#include "core/formats/xml.h"

namespace taxo {

/// One XML file inside a workbook's zip archive, as a stream.
class WorkbookPart {
public:
    /// A part that isn't there has no content.
    WorkbookPart(const Path& file, const std::string& part, XmlParser::Handlers handlers);

    /// Parses a little more, or returns false at the end.
    bool advance();
    void parseAll();
    std::uint64_t size() const { return size_; }
    double progress() const { return static_cast<double>(read_) / std::max(1.0, static_cast<double>(size_)); }

private:
    std::string file_;
    std::unique_ptr<void, int (*)(void*)> archive_;
    XmlParser parser_;
    std::string piece_;
    std::uint64_t size_ = 0;
    std::uint64_t read_ = 0;
    bool open_ = false;
};

/// What the sheets of an .xlsx file share.
struct Workbook {
    struct Sheet {
        std::string name;
        std::string part;
        bool hidden = false;
    };

    struct Style {
        bool isDate = false;
        std::size_t leastDigits = 0;  ///< The format `000` shows 7 as 007.
    };

    explicit Workbook(Path path);

    Path file;
    std::vector<Sheet> sheets;
    std::vector<std::string> strings;
    std::vector<Style> styles;
    bool countsFrom1904 = false;
};

/// Turns `_x000D_` and its like into their characters.
std::string unescapeCellText(std::string_view text);

struct OpenSheet {
    std::unique_ptr<RowSource> rows;
    std::string name;
    std::vector<std::string> allNames;
};

/// Without a name, the visible sheet that looks most like a table of data.
OpenSheet openSheet(const Path& file, const std::string& name);

}  // namespace taxo
