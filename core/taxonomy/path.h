#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace taxo {

/// `A > B > C`, with `\>` and `\\` for those characters inside a name.
std::string formatPath(std::span<const std::string> names);

/// The reverse of formatPath. Spaces around a name don't count, and any other backslash is itself.
std::vector<std::string> parsePath(std::string_view path);

}  // namespace taxo
