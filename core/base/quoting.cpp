#include "core/base/quoting.h"

#include <algorithm>

namespace taxo {

std::string quotedStart(std::string_view text) {
    std::size_t end = std::min<std::size_t>(text.size(), 60);
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) --end;
    std::string start(text.substr(0, end));
    std::ranges::replace_if(start, [](unsigned char byte) { return byte < ' '; }, ' ');
    return "“" + start + (end < text.size() ? "…”" : "”");
}

}  // namespace taxo
