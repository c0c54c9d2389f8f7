#pragma once

#include <functional>
#include <map>
#include <ostream>
#include <string>

namespace taxo::hub {

struct Request {
    std::string url;
    std::string token;  ///< Sent to the URL's own host only, not to those that it redirects to.
    long stallSeconds = 0;
    std::function<void(double fraction)> progress;  ///< May throw to stop.
};

struct Response {
    long status = 0;
    std::string failure;  ///< Why the transfer broke, or empty.
    /// By lower-case name. Over a chain of redirects, the first of a name counts, but the last ETag.
    std::map<std::string, std::string> headers;
};

/// Follows redirects, and streams the body into `body`. Without one, it asks for the headers alone.
Response fetch(const Request& request, std::ostream* body);

/// An environment variable, or `otherwise` if it is unset or empty.
std::string environment(const char* name, const std::string& otherwise = {});

}  // namespace taxo::hub
