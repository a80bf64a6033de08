#pragma once

namespace durango {

/// The `durango` program. Call it from `sc_main`, once, before any module or time has been created: it sets
/// the kernel's resolution to 1 fs. Returns the exit status.
int run_cli(int argc, const char* const* argv);

} // namespace durango
