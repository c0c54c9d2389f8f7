#include "core/engine/input_texts.h"

#include <nlohmann/json.hpp>

#include "core/base/files.h"

namespace taxo::engine {

struct InputTexts::Source {
    std::ifstream in;
    bool jsonLines;
    std::int64_t line = 0;
};

InputTexts::InputTexts(const Json& request) {
    const std::string file = request.at("input");
    source_ =
        std::make_unique<Source>(openForReading(file == "-" ? "/dev/stdin" : file), !file.ends_with(".txt"));
}

InputTexts::~InputTexts() = default;

bool InputTexts::next(std::string& id, std::string& text) {
    if (!std::getline(source_->in, text)) return false;
    id = std::to_string(++source_->line);
    if (!source_->jsonLines) return true;
    const Json row = Json::parse(text);
    id = row.value("id", id);
    text = row.at("text");
    return true;
}

}  // namespace taxo::engine
