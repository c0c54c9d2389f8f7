#pragma once

#include <stdexcept>

#include "core/base/translation.h"

namespace taxo {

/// A failure that the user reads: the message names the cause and what to do.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request itself is wrong. The command line exits with status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

class Cancelled : public Error {
public:
    Cancelled() : Error(phrase("Cancelled.")) {}
};

template <class Kind = Error, class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
    throw Kind(phrase(message, std::forward<Args>(args)...));
}

}  // namespace taxo
