#include "app/cli/verb.h"

#include <CLI/CLI.hpp>

#include "core/base/error.h"

namespace taxo::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

struct Entry {
    const char* summary;
    std::unique_ptr<Verb> verb;
};

std::map<std::string, Entry>& verbs() {
    static std::map<std::string, Entry> all;
    return all;
}

int complain(std::string_view message, int status) {
    fmt::print(stderr, "taxoscope-cli: {}\n", message);
    return status;
}

}  // namespace

void Options::project(Path& file) {
    this->file("project", file, "The .taxo project");
}

void Options::run(std::optional<RunId>& run) {
    app_.add_option_function<std::int64_t>(
        "--run", [&run](std::int64_t id) { run = RunId{id}; }, "A run other than the current one");
}

void Options::flag(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag(name, value, help);
}

void Options::file(const std::string& name, Path& value, const std::string& help, Need need) {
    app_.add_option_function<std::string>(
            name, [&value](const std::string& path) { value = path; }, help)
        ->type_name("FILE")
        ->required(need == Need::Required || !name.starts_with('-'));
}

void Options::text(const std::string& name, std::string& value, const std::string& help, Need need) {
    app_.add_option(name, value, help)->required(need == Need::Required || !name.starts_with('-'));
}

void Options::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help) {
    app_.add_option(name, value, help)->transform(CLI::IsMember(choices, CLI::ignore_case));
}

void Options::list(const std::string& name, std::vector<std::string>& values, const std::string& help) {
    app_.add_option(name, values, help)->delimiter(',')->allow_extra_args(false);
}

void Options::integer(const std::string& name, std::optional<std::int64_t>& value, std::int64_t least,
                      const std::string& help) {
    app_.add_option_function<std::int64_t>(
        name,
        [&value, name, least](std::int64_t given) {
            if (given < least) throw CLI::ValidationError(name, fmt::format("must be at least {}", least));
            value = given;
        },
        help);
}

void Options::real(const std::string& name, std::optional<double>& value, double least, double most,
                   const std::string& help) {
    app_.add_option_function<double>(
            name, [&value](double given) { value = given; }, help)
        ->check(CLI::Range(least, most));
}

void addVerb(const char* name, const char* summary, std::unique_ptr<Verb> verb) {
    verbs()[name] = {summary, std::move(verb)};
}

int runCommandLine(int argc, char** argv) {
    CLI::App app("Taxoscope sorts text into a taxonomy.", "taxoscope-cli");
    app.set_version_flag("--version", TAXOSCOPE_VERSION);
    app.require_subcommand(0, 1);
    for (auto& [name, entry] : verbs()) {
        Options options(*app.add_subcommand(name, entry.summary));
        entry.verb->declare(options);
    }
    try {
        app.parse(argc, argv);
        if (app.get_subcommands().empty()) return complain("name a verb.\n" + app.help(), kWrongUsage);
        verbs().at(app.get_subcommands().front()->get_name()).verb->run();
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            fail("The output can't be written. Check the free space.");
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kWrongUsage;
    } catch (const UsageError& error) {
        return complain(error.what(), kWrongUsage);
    } catch (const std::bad_alloc&) {
        return complain("there is not enough memory.", kFailed);
    } catch (const std::exception& error) {
        return complain(error.what(), kFailed);
    }
}

}  // namespace taxo::cli
