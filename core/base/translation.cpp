#include "core/base/translation.h"

#include <libintl.h>

#include <clocale>
#include <cstdlib>

namespace taxo {
namespace {

constexpr const char* kDomain = "taxoscope";
bool translating = false;

}  // namespace

void useTranslations() {
    const char* const folder = std::getenv(kCatalogueVariable);
    translating = folder != nullptr;
    if (!translating) return;
    std::setlocale(LC_MESSAGES, "");
    bindtextdomain(kDomain, folder);
    bind_textdomain_codeset(kDomain, "UTF-8");
}

std::string translatedFormat(fmt::string_view english, fmt::format_args values) {
    if (!translating || english.size() == 0) return fmt::vformat(english, values);
    try {
        return fmt::vformat(dgettext(kDomain, std::string(english.begin(), english.end()).c_str()), values);
    } catch (const fmt::format_error&) {
        // A translator's slip must not hide the message.
        return fmt::vformat(english, values);
    }
}

}  // namespace taxo
