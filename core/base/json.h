#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

namespace taxo {

/// Only declared here: a source file that works with one includes <nlohmann/json.hpp>.
using Json = nlohmann::json;

/// One line of JSON. Bytes that aren't UTF-8 become U+FFFD instead of failing the whole message.
std::string toLine(const Json& value);

}  // namespace taxo
