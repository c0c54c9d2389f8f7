#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/ids.h"

namespace CLI {
class App;
}

namespace taxo::cli {

/// The starting value of an option for which an empty text means something.
inline const std::string kUnset(1, '\0');

/// What a verb declares its arguments with. It keeps CLI11, which is slow to compile, in one file.
/// A name without dashes is a positional argument, which `file` and `text` require.
class Options {
public:
    enum class Need { Optional, Required };

    explicit Options(CLI::App& app) : app_(app) {}

    void project(Path& file);
    void run(std::optional<RunId>& run);
    void flag(const std::string& name, bool& value, const std::string& help);
    void file(const std::string& name, Path& value, const std::string& help, Need need = Need::Optional);
    void text(const std::string& name, std::string& value, const std::string& help,
              Need need = Need::Optional);
    void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                const std::string& help);
    /// Takes several values, separated by commas or given one by one.
    void list(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void integer(const std::string& name, std::optional<std::int64_t>& value, std::int64_t least,
                 const std::string& help);
    void real(const std::string& name, std::optional<double>& value, double least, double most,
              const std::string& help);

private:
    CLI::App& app_;
};

/// Fails by throwing Error, or UsageError.
class Verb {
public:
    virtual ~Verb() = default;
    virtual void declare(Options& options) = 0;
    virtual void run() = 0;
};

void addVerb(const char* name, const char* summary, std::unique_ptr<Verb> verb);

/// A constant of this type in a verb's file adds the verb to the program.
template <class Kind>
struct Registration {
    Registration(const char* name, const char* summary) { addVerb(name, summary, std::make_unique<Kind>()); }
};

/// Parses the arguments and runs their verb. Returns the exit status.
int runCommandLine(int argc, char** argv);

}  // namespace taxo::cli
