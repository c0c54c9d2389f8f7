#pragma once

#include <memory>

#include "core/base/files.h"

namespace taxo {

/// Runs one of the programs in app/converters on a file, and reads what it prints.
class Converter {
public:
    /// `shownFile` is the file that messages name. `input` is the program's standard input.
    Converter(std::string_view format, const std::vector<std::string>& arguments, std::string shownFile,
              std::string_view input = {});
    ~Converter();

    /// Valid until the next call. At the end, fails if the program did.
    bool readLine(std::string_view& line);

private:
    struct Process;
    std::unique_ptr<Process> process_;
    std::string shownFile_;
    std::string action_;
    std::string buffer_;
    std::size_t start_ = 0;
};

}  // namespace taxo
