#pragma once

/// The calls that only Linux has and only the window needs.
namespace taxo::platform {

/// Large buffers go back to the system when they are freed. Otherwise each of the window's many threads keeps
/// what its largest query took.
void returnFreedMemory();

}  // namespace taxo::platform
