#include "core/transfer/date_split.h"

#include <algorithm>
#include <charconv>
#include <chrono>

#include "core/base/text.h"
#include "core/formats/text_input.h"
#include "core/formats/written.h"

namespace taxo {
namespace {

/// Takes the digits at the start of `text`, and the character after them.
std::optional<int> takeField(std::string_view& text, std::size_t maxDigits) {
    int value = 0;
    if (!isDigits(text.substr(0, 1))) return std::nullopt;
    const char* end = std::from_chars(text.data(), text.data() + std::min(maxDigits, text.size()), value).ptr;
    text.remove_prefix(end - text.data());
    if (!text.empty() && !isDigits(text.substr(0, 1))) text.remove_prefix(1);
    return value;
}

int zoneOffsetSeconds(std::string_view time) {
    const std::size_t sign = time.find_first_of("+-");
    if (sign == std::string_view::npos) return 0;
    std::string_view zone = time.substr(sign + 1);
    const int hours = takeField(zone, 2).value_or(0);
    return (time[sign] == '-' ? -60 : 60) * (hours * 60 + takeField(zone, 2).value_or(0));
}

double secondsOfTime(std::string_view time) {
    time.remove_prefix(std::min(time.find_first_of("0123456789+-"), time.size()));
    double seconds = -zoneOffsetSeconds(time);
    const bool isAfternoon = contains(time, "pm");
    const bool countsToTwelve = isAfternoon || contains(time, "am");
    time = time.substr(0, time.find_first_of("+-"));
    const int hours = takeField(time, 2).value_or(0);
    seconds += 3600 * (countsToTwelve ? hours % 12 + (isAfternoon ? 12 : 0) : hours);
    for (const int unit : {60, 1}) seconds += unit * takeField(time, 2).value_or(0);
    return seconds;
}

/// Takes an English month's name, or its start, and what follows up to the next digit.
std::optional<int> takeMonthName(std::string_view& text) {
    const auto names = splitAt("jan feb mar apr may jun jul aug sep oct nov dec", " ");
    const auto name = std::ranges::find(names, text.substr(0, 3));
    if (name == names.end()) return std::nullopt;
    text.remove_prefix(std::min(text.find_first_of("0123456789"), text.size()));
    return name - names.begin() + 1;
}

/// Seconds since 1970, or a plain number as it is. `dayFirst` is for dates that don't show their order.
std::optional<double> parseMoment(std::string_view date, bool dayFirst) {
    using namespace std::chrono;
    if (const auto number = parseNumber(date, false); number && !contains(date, " ")) return number;
    std::optional<int> yearNumber;
    std::optional<int> monthNumber;
    std::optional<int> dayNumber;
    if (date.size() >= 6 && isDigits(date.substr(0, 4))) {
        yearNumber = takeField(date, 4);
        monthNumber = takeField(date, 2);
        dayNumber = takeField(date, 2).value_or(1);
    } else {
        const bool hasDots = date.find('.') < 3;
        monthNumber = takeMonthName(date);
        dayNumber = takeField(date, 2);
        if (!monthNumber) monthNumber = takeMonthName(date);
        if (!monthNumber) {
            monthNumber = takeField(date, 2);
            if (!dayFirst && !hasDots) std::swap(dayNumber, monthNumber);
        }
        date = trimmed(date);
        if (date.size() >= 4 && isDigits(date.substr(0, 4))) yearNumber = takeField(date, 4);
    }
    if (!yearNumber || !monthNumber || !dayNumber) return std::nullopt;
    const year_month_day calendarDay{year(*yearNumber), month(*monthNumber), day(*dayNumber)};
    if (!calendarDay.ok()) return std::nullopt;
    return 86400.0 * sys_days(calendarDay).time_since_epoch().count() + secondsOfTime(date);
}

}  // namespace

DateSplitter::DateSplitter(Database& database, std::string file)
    : database_(database), file_(std::move(file)) {}

void DateSplitter::add(DocumentId id, std::string_view date, std::size_t line) {
    const std::string plain = folded(date);
    const auto dayFirst = parseMoment(plain, true);
    const auto monthFirst = parseMoment(plain, false);
    mayBeDayFirst_ = mayBeDayFirst_ && dayFirst;
    mayBeMonthFirst_ = mayBeMonthFirst_ && monthFirst;
    if (!mayBeDayFirst_ && !mayBeMonthFirst_)
        failAt(file_, line,
               phrase("can't tell which day \"{}\" is. Write dates year first, as 2024-01-31.", date));
    if (dayFirst != monthFirst && doubtfulLine_ == 0)
        std::tie(doubtfulLine_, doubtfulDate_) = std::pair(line, date);
    if (count_++ == 0)
        database_.script("CREATE TEMP TABLE dates (document INTEGER PRIMARY KEY, day_first, month_first)");
    database_.run("INSERT INTO dates VALUES (?, ?, ?)", id, dayFirst, monthFirst);
}

void DateSplitter::finish(const std::function<void(DocumentId, Split)>& assign) {
    if (count_ == 0) return;
    if (mayBeDayFirst_ && mayBeMonthFirst_ && doubtfulLine_ > 0)
        failAt(file_, doubtfulLine_,
               phrase("no date shows whether \"{}\" has the day or the month first. Write dates year first, "
                      "as 2024-01-31.",
                      doubtfulDate_));
    Split split = Split::Train;
    double previous = 0;
    std::int64_t place = 0;
    for (Query dates(database_, "SELECT document, iif(?, day_first, month_first) FROM dates ORDER BY 2",
                     mayBeDayFirst_);
         dates.next(); ++place) {
        const std::int64_t tenth = place * 10 / count_;
        if (std::exchange(previous, dates.real(1)) != dates.real(1))
            split = tenth < 8 ? Split::Train : tenth == 8 ? Split::Val : Split::Test;
        assign(dates.as<DocumentId>(0), split);
    }
    database_.script("DROP TABLE temp.dates");
}

}  // namespace taxo
