#pragma once

#include <cstddef>
#include <cstdio>

/// The calls that only Linux has and only the worker needs.
namespace taxo::platform {

/// Ends this process, even in the middle of work, once nobody is left to read the pipe.
void exitWhenUnread(std::FILE* pipe);

/// Keeps freed memory for reuse. Training asks for the same large buffers at every step, and getting them
/// from the system anew takes longer than filling them.
void keepFreedMemory();

}  // namespace taxo::platform
