#pragma once

#include <string>
#include <string_view>

namespace taxo {

/// The start of a text of any length on one line, in quotation marks, for a message.
std::string quotedStart(std::string_view text);

}  // namespace taxo
