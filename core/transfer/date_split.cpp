#include "core/transfer/date_split.h"

#include <algorithm>
#include <charconv>
#include <chrono>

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

}  // namespace

std::optional<double> parseMoment(std::string_view date) {
    using namespace std::chrono;
    if (const auto number = parseNumber(date, false); number && !contains(date, " ")) return number;
    if (date.size() < 6 || !isDigits(date.substr(0, 4))) return std::nullopt;
    const int yearNumber = *takeField(date, 4);
    const int monthNumber = takeField(date, 2).value_or(0);
    const year_month_day calendarDay{year(yearNumber), month(monthNumber),
                                     day(takeField(date, 2).value_or(1))};
    if (!calendarDay.ok()) return std::nullopt;
    double moment = 86400.0 * sys_days(calendarDay).time_since_epoch().count() - zoneOffsetSeconds(date);
    date = date.substr(0, date.find_first_of("+-"));
    for (const int unit : {3600, 60, 1}) moment += unit * takeField(date, 2).value_or(0);
    return moment;
}

void splitByDate(std::vector<std::pair<double, DocumentId>> documents,
                 const std::function<void(DocumentId, Split)>& assign) {
    std::ranges::sort(documents);
    Split split = Split::Train;
    for (std::size_t i = 0; i < documents.size(); ++i) {
        const std::size_t tenth = i * 10 / documents.size();
        if (i > 0 && documents[i].first > documents[i - 1].first)
            split = tenth < 8 ? Split::Train : tenth == 8 ? Split::Val : Split::Test;
        assign(documents[i].second, split);
    }
}

}  // namespace taxo
