#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"

namespace taxo::test {

struct Outcome {
    int status = 0;
    std::string out;
    std::string err;

    Json json() const;
    std::vector<Json> lines() const;
};

/// Runs the real taxoscope-cli. The test's folder lists it under NEEDS.
Outcome runCli(const std::vector<std::string>& arguments, const std::string& input = {});
/// The same through a command that starts it, such as `prlimit --data=1000`.
Outcome runCliUnder(std::vector<std::string> launcher, const std::vector<std::string>& arguments,
                    const std::string& input = {});

}  // namespace taxo::test
