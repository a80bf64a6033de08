/// Quantities as people write them: `2 MiB`, `853MHz`, `4 GB/s`, `0x100`.
/// Every parser throws `InputError`, saying what it expected.
#pragma once

#include <durango/core/units.hpp>

#include <string>
#include <string_view>

namespace durango {

std::uint64_t parse_count(std::string_view text);
double parse_number(std::string_view text);
bool parse_flag(std::string_view text);

/// `60%` or `0.6`.
double parse_share(std::string_view text);

/// KB, MB and GB are binary here, as in the hardware papers. A bare number is in bytes.
Bytes parse_bytes(std::string_view text);

Cycles parse_cycles(std::string_view text);

/// A frequency, or the period of one. A bare number is in hertz.
Frequency parse_frequency(std::string_view text);

/// KB/s, MB/s and GB/s are decimal. A bare number is in bytes a second.
Bandwidth parse_bandwidth(std::string_view text);

/// In MT/s or GT/s. A bare number is in transfers a second.
DataRate parse_data_rate(std::string_view text);

/// Needs a unit, unless it is zero.
Duration parse_duration(std::string_view text);

std::string to_text(Bytes size);
std::string to_text(Cycles count);
std::string to_text(Frequency frequency);
std::string to_text(Bandwidth rate);
std::string to_text(DataRate rate);
std::string to_text(Duration span);

} // namespace durango
