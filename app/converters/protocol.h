#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <fstream>
#include <functional>
#include <iostream>
#include <memory>
#include <span>

/// A converter is a small program around one heavy library, which so stays out of the other programs: they
/// start faster, and survive a file that crashes it. core/formats/converter.h is the other end.
///
/// It prints JSON lines. On a failure its last line is `!` and the reason.
namespace taxo::converter {

using Json = nlohmann::ordered_json;

template <class Object>
auto owned(Object* object, void (*release)(Object*)) {
    return std::unique_ptr<Object, void (*)(Object*)>(object, release);
}

inline void print(const Json& value) {
    std::cout << value.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
}

inline int run(int argc, char** argv, const std::function<void(std::span<char*> arguments)>& convert) {
    std::ios::sync_with_stdio(false);
    try {
        if (argc != 4) throw std::runtime_error("this program is a part of Taxoscope, which starts it");
        convert({argv + 1, 3});
        return 0;
    } catch (const std::exception& error) {
        std::string reason = error.what();
        std::ranges::replace(reason, '\n', ' ');
        std::cout << '!' << reason << '\n';
        return 1;
    }
}

/// Rows to write: a line that maps the columns to `text`, `number` or `list`, and then an object a row.
class Spool {
public:
    explicit Spool(const char* file) : in_(file, std::ios::binary) {
        if (!next(columns_)) throw std::runtime_error("the rows to write are missing");
    }
    const Json& columns() const { return columns_; }
    bool next(Json& row) {
        if (!std::getline(in_, line_)) return false;
        row = Json::parse(line_);
        return true;
    }

private:
    std::ifstream in_;
    std::string line_;
    Json columns_;
};

}  // namespace taxo::converter
