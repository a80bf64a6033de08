/// The request traces of DRAMSys, DRAMsim3 and Ramulator, a line at a time.
#pragma once

#include <durango/core/names.hpp>

#include <optional>

namespace durango::detail {

enum class TraceFormat { stl, rstl, dramsim3, ramulator2, ramulator1, ramulator_cpu };

const Choices<TraceFormat>& trace_formats();

struct TraceLine {
    bool write = false;
    std::uint64_t address = 0;
    std::uint64_t cycle = 0; // or the delay, if the format has delays
    std::optional<std::uint64_t> length;
    std::string_view data;                     // hexadecimal digits, most significant first
    std::optional<std::uint64_t> written_back; // the address of a write that follows the read
    std::string_view unknown_command;          // which counts as a read

    /// A read or write of a whole line, at once. This is several times as fast as assigning a new object.
    void reset(bool is_write, std::uint64_t new_address) {
        write = is_write;
        address = new_address;
        cycle = 0;
        length.reset();
        data = {};
        written_back.reset();
        unknown_command = {};
    }
};

constexpr bool has_delays(TraceFormat format) {
    return format == TraceFormat::rstl || format == TraceFormat::ramulator_cpu;
}

/// Overwrites `line`, or returns false for a blank line or a comment. Throws `InputError`, without a place.
bool parse_trace_line(std::string_view text, TraceFormat format, TraceLine& line);

/// Detects the format from the content. The file's name only tells `.rstl` from `.stl`, and breaks a tie.
/// Throws `InputError`, naming the file, if that is not enough.
TraceFormat detect_trace_format(std::string_view first_lines, const std::string& file);

/// Reads `digits` as one number, and stores its low bytes in little-endian order.
/// Returns false if there are more digits than bytes for them.
bool decode_trace_data(std::string_view digits, std::vector<std::uint8_t>& bytes);

} // namespace durango::detail
