#pragma once

#include <fmt/format.h>

#include <string>

namespace taxo {

/// Where this variable names a folder of gettext catalogues, `useTranslations` reads them. The window sets
/// it, and its workers inherit it. The command line stays in English, since scripts read it.
inline constexpr const char* kCatalogueVariable = "TAXOSCOPE_CATALOGUES";

/// Call it before any other work starts.
void useTranslations();

std::string translatedFormat(fmt::string_view english, fmt::format_args values);

/// Words for the user, in the user's language. `./dev strings` collects the literals given here and to
/// `fail`.
template <class... Args>
std::string phrase(fmt::format_string<Args...> english, Args&&... values) {
    return translatedFormat(english.get(), fmt::make_format_args(values...));
}

}  // namespace taxo
