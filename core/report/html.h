#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Pieces of a page. Their arguments are markup, so a user's text goes through `escaped` first.
namespace taxo::html {

std::string escaped(std::string_view text);
/// The whole file. It loads nothing and runs nothing.
std::string page(std::string_view title, std::string_view body);
std::string section(std::string_view heading, std::string_view body);
/// The first column is text, and the others are numbers.
std::string table(const std::vector<std::string>& headings,
                  const std::vector<std::vector<std::string>>& rows);
/// A bar that is filled to `share`, before a text.
std::string meter(double share, std::string_view text, bool loss = false);

}  // namespace taxo::html
