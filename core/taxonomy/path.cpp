#include "core/taxonomy/path.h"

#include "core/base/text.h"

namespace taxo {

std::string formatPath(std::span<const std::string> names) {
    std::string path;
    for (const std::string& name : names) {
        if (&name != names.data()) path += " > ";
        for (const char byte : name) {
            if (byte == '>' || byte == '\\') path += '\\';
            path += byte;
        }
    }
    return path;
}

std::vector<std::string> parsePath(std::string_view path) {
    std::vector<std::string> names(1);
    for (std::size_t i = 0; i < path.size(); ++i) {
        const bool escapes =
            path[i] == '\\' && i + 1 < path.size() && (path[i + 1] == '>' || path[i + 1] == '\\');
        if (escapes)
            names.back() += path[++i];
        else if (path[i] == '>')
            names.emplace_back();
        else
            names.back() += path[i];
    }
    for (std::string& name : names) name = std::string(trimmed(name));
    return names;
}

}  // namespace taxo
