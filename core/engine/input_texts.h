#pragma once

#include <memory>

#include "core/base/json.h"

namespace taxo::engine {

/// The ids and texts of a `predict` request's input, in order.
class InputTexts {
public:
    explicit InputTexts(const Json& request);
    ~InputTexts();

    bool next(std::string& id, std::string& text);

private:
    struct Source;
    std::unique_ptr<Source> source_;
};

}  // namespace taxo::engine
