/// The commands and their options, as the help shows them.
#pragma once

#include <durango/cli/options.hpp>

#include <boost/program_options.hpp>

namespace durango::detail {

extern const char* const overview;

bool simulates(Options::Command command);
boost::program_options::options_description options_of(Options::Command command);

} // namespace durango::detail
