#include <charconv>
#include <chrono>
#include <deque>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/formats/column_names.h"
#include "core/formats/json_values.h"
#include "core/formats/text_input.h"
#include "core/formats/workbook.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

constexpr std::size_t kSheetRows = 1 << 20;

std::size_t toIndex(std::string_view digits, std::size_t fallback) {
    std::from_chars(digits.data(), digits.data() + digits.size(), fallback);
    return fallback;
}

/// 0 for `A7`, 27 for `AB7`.
std::size_t columnOf(std::string_view reference) {
    std::size_t column = 0;
    for (const char letter : reference.substr(0, 4))
        if (letter >= 'A' && letter <= 'Z') column = column * 26 + (letter - 'A' + 1);
    return column - 1;
}

std::string isoDate(double serial, bool countsFrom1904) {
    using namespace std::chrono;
    const auto moment =
        sys_days(countsFrom1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) + seconds(std::llround(serial * 86400));
    const year_month_day date(floor<days>(moment));
    const hh_mm_ss time(moment - floor<days>(moment));
    std::string text =
        fmt::format("{:04}-{:02}-{:02}", int(date.year()), unsigned(date.month()), unsigned(date.day()));
    if (time.to_duration() > 0s)
        text += fmt::format("T{:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(),
                            time.seconds().count());
    return text;
}

/// Cells that are merged downwards, such as a department beside all of its aisles. Only the first holds the
/// value.
class MergedCells {
public:
    /// A sheet lists them after its rows, so this costs a pass of its own, which a machine's large export is
    /// spared.
    void read(const Path& file, const std::string& sheet) {
        const auto open = [&](const XmlTag& tag) {
            const auto corners =
                tag.name == "mergeCell" ? splitAt(tag["ref"], ":") : std::vector<std::string_view>();
            if (corners.size() == 2)
                lastLines_[{lineOf(corners[0]), columnOf(corners[0])}] = lineOf(corners[1]);
        };
        if (WorkbookPart part(file, sheet, {open}); part.size() < kHandMadeSheetBytes) part.parseAll();
    }

    void fill(Row& row) {
        std::erase_if(open_, [&](const auto& merge) { return merge.second.first < row.line; });
        for (const auto& [column, merge] : open_) {
            row.cells.resize(std::max(row.cells.size(), column + 1));
            if (row.cells[column].empty()) row.cells[column] = merge.second;
        }
        for (auto merge = lastLines_.lower_bound({row.line, 0});
             merge != lastLines_.end() && merge->first.first == row.line; ++merge)
            if (const std::size_t column = merge->first.second; !row[column].empty())
                open_[column] = {merge->second, row[column]};
    }

private:
    static constexpr std::uint64_t kHandMadeSheetBytes = 100 << 20;
    static std::size_t lineOf(std::string_view reference) {
        return toIndex(reference.substr(std::min(reference.find_first_of("123456789"), reference.size())), 0);
    }

    std::map<std::pair<std::size_t, std::size_t>, std::size_t> lastLines_;  ///< By first line and column.
    std::map<std::size_t, std::pair<std::size_t, Cell>> open_;  ///< The last line and the value, by column.
};

class SheetSource : public RowSource {
public:
    SheetSource(std::shared_ptr<const Workbook> workbook, const Workbook::Sheet& sheet,
                MergedCells merged = {})
        : workbook_(std::move(workbook)),
          merged_(std::move(merged)),
          part_(workbook_->file, sheet.part,
                {[this](const XmlTag& tag) { open(tag); },
                 [this](auto name, auto text) { close(name, text); }}) {}

    bool next(Row& row) override {
        while (ready_.empty() && part_.advance()) {
        }
        if (ready_.empty()) return false;
        row.reset(ready_.front().line, 0);
        for (SparseCell& entry : ready_.front().cells) {
            row.cells.resize(std::max(row.cells.size(), entry.column + 1));
            row.cells[entry.column] = entry.shared != nullptr ? Cell{*entry.shared} : std::move(entry.cell);
        }
        ready_.pop_front();
        merged_.fill(row);
        return true;
    }
    double progress() const override { return part_.progress(); }
    std::uint64_t bytes() const { return part_.size(); }

private:
    /// Rows wait in this form, in which a far column or a long shared text costs nothing.
    struct SparseCell {
        std::size_t column = 0;
        Cell cell;
        const std::string* shared = nullptr;
    };
    struct SparseRow {
        std::size_t line = 0;
        std::vector<SparseCell> cells;
        std::size_t bytes = 0;
    };

    void open(const XmlTag& tag) {
        if (tag.name == "row") {
            row_ = {std::min(toIndex(tag["r"], row_.line + 1), row_.line + kSheetRows)};
            column_ = SIZE_MAX;
        } else if (tag.name == "c") {
            column_ = tag["r"].empty() ? column_ + 1 : columnOf(tag["r"]);
            type_ = tag["t"];
            style_ = toIndex(tag["s"], 0);
            value_.clear();
        } else if (tag.name == "rPh") {
            inReadingAid_ = true;
        }
    }

    void close(std::string_view name, std::string_view text) {
        if (name == "v" || (name == "t" && !inReadingAid_))
            value_ += text;
        else if (name == "rPh")
            inReadingAid_ = false;
        else if (name == "row" && !row_.cells.empty())
            ready_.push_back(std::exchange(row_, {row_.line}));
        // An error such as #N/A is a missing value.
        else if (name == "c" && !value_.empty() && type_ != "e")
            addCell();
        if (row_.bytes + value_.size() > limits::kRecordBytes)
            failAt(workbook_->file.string(), row_.line,
                   phrase("this row is longer than {} MiB, which is the limit.", limits::kRecordBytes >> 20));
    }

    void addCell() {
        const std::size_t shared = type_ == "s" ? toIndex(value_, SIZE_MAX) : 0;
        if (column_ >= limits::kColumns || (type_ == "s" && shared >= workbook_->strings.size()))
            failAt(workbook_->file.string(), row_.line,
                   phrase("the workbook is damaged here. Save it again."));
        row_.cells.push_back(type_ == "s" ? SparseCell{column_, {}, &workbook_->strings[shared]}
                                          : SparseCell{column_, ownValue()});
        row_.bytes += sizeof(SparseCell) + (type_ == "s" ? workbook_->strings[shared] : value_).size();
    }

    Cell ownValue() const {
        if (type_ == "b") return {value_ == "1" ? "TRUE" : "FALSE"};
        const auto number = type_.empty() || type_ == "n" ? parseNumber(value_, false) : std::nullopt;
        if (!number) return {unescapeCellText(value_)};
        const auto style = style_ < workbook_->styles.size() ? workbook_->styles[style_] : Workbook::Style();
        if (style.isDate && std::abs(*number) < 3e6) return {isoDate(*number, workbook_->countsFrom1904)};
        if (isDigits(value_) && value_.size() < style.leastDigits)
            return {fmt::format("{:0>{}}", value_, style.leastDigits)};
        // Excel stores 4.1 as 4.0999999999999996, but a long id must keep its digits.
        return isDigits(value_) && value_[0] != '0' ? Cell{value_, Cell::Kind::Number} : numberCell(*number);
    }

    std::shared_ptr<const Workbook> workbook_;
    MergedCells merged_;
    WorkbookPart part_;
    std::deque<SparseRow> ready_;
    SparseRow row_;
    std::size_t column_ = 0;
    std::size_t style_ = 0;
    std::string type_;
    std::string value_;
    bool inReadingAid_ = false;
};

const Workbook::Sheet& likeliestSheet(const std::shared_ptr<const Workbook>& workbook) {
    const Workbook::Sheet* best = workbook->sheets.data();
    std::tuple<bool, int, std::uint64_t> bestRank;
    for (const Workbook::Sheet& sheet : workbook->sheets | std::views::take(100)) {
        SheetSource source(workbook, sheet);
        int names = 0;
        Row row;
        for (int i = 0; i < 30 && source.next(row); ++i) names = std::max(names, countKnownNames(row));
        if (const std::tuple rank(!sheet.hidden, std::min(names, 2), source.bytes()); rank > bestRank)
            std::tie(best, bestRank) = std::pair(&sheet, rank);
    }
    return *best;
}

}  // namespace

OpenSheet openSheet(const Path& file, const std::string& name) {
    const auto workbook = std::make_shared<const Workbook>(file);
    OpenSheet result;
    const Workbook::Sheet* chosen = name.empty() ? &likeliestSheet(workbook) : nullptr;
    for (const Workbook::Sheet& sheet : workbook->sheets) {
        result.allNames.push_back(sheet.name);
        if (chosen == nullptr && folded(sheet.name) == folded(name)) chosen = &sheet;
    }
    if (chosen == nullptr)
        fail("{} has no sheet \"{}\". Its sheets are: {}.", file.string(), name,
             fmt::join(result.allNames, ", "));
    result.name = chosen->name;
    MergedCells merged;
    merged.read(file, chosen->part);
    result.rows = std::make_unique<SheetSource>(workbook, *chosen, std::move(merged));
    return result;
}

}  // namespace taxo
