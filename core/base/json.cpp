#include "core/base/json.h"

#include <nlohmann/json.hpp>

namespace taxo {

std::string toLine(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace taxo
