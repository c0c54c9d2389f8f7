#pragma once

#include <memory>
#include <string_view>

#include "core/formats/table.h"

namespace taxo {

/// The length of the longest start of `bytes` that is whole, valid UTF-8.
std::size_t validUtf8Prefix(std::string_view bytes);

/// Turns JSON objects into rows, with a column for each key met so far. A nested key is `outer.inner`, and
/// numbers keep their digits.
class JsonRowParser {
public:
    JsonRowParser();
    ~JsonRowParser();

    /// Sets the row's fault if the text isn't a JSON record.
    void parse(std::string_view json, std::size_t line, Row& row);
    const std::vector<std::string>& columns() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace taxo
