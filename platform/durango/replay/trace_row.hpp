/// One line of an Accel-Sim kernel trace, as instructions that a compute unit can time.
#pragma once

#include <durango/links/wave_program.hpp>

#include <string>
#include <vector>

namespace durango::detail {

constexpr unsigned warp_size = 32;

struct KernelTraceHeader {
    std::string name = "kernel";
    std::string stream = "0";
    std::uint64_t blocks = 0;
    std::uint64_t threads = 0; // in a block
    std::uint64_t shared_bytes = 0;
    std::uint64_t registers = 0;
    std::optional<std::uint64_t> shared_base;
    std::optional<std::uint64_t> local_base;
    double version = 0;
    bool has_line_numbers = false;

    unsigned warps() const { return static_cast<unsigned>(divide_up(threads, warp_size)); }
};

/// One executed instruction of a warp. An access that is too wide for one instruction takes several rows.
struct TraceRow {
    enum class Space : std::uint8_t { global, local, shared, constant };
    /// Its part in copies between global and shared memory, which no register waits for.
    enum class Copy : std::uint8_t { none, asynchronous, bulk, closes_group, awaits_groups };

    /// Ordinary registers keep their numbers, and uniform ones follow them.
    static constexpr unsigned register_count = 512;

    std::uint64_t counter = 0; // the traced PC
    std::string opcode;
    unsigned source_line = 0;
    bool continues = false; // the instruction of the row before

    Instruction instruction;
    LaneAccess::Kind access = LaneAccess::Kind::load;
    Space space = Space::global;
    Copy copy = Copy::none;
    std::uint64_t groups_left = 0; // the newest groups, which `awaits_groups` does not wait for
    unsigned size = 0;
    std::uint32_t lanes = 0;
    std::vector<std::uint16_t> written;
    std::vector<std::uint16_t> read;
    std::vector<std::uint64_t> addresses; // of the active lanes; global, or else within their space

    std::string_view mnemonic() const { return std::string_view(opcode).substr(0, opcode.find('.', 1)); }
};

using WarpTrace = std::vector<TraceRow>;

/// Appends the rows of one line. Throws `InputError`, without a place.
void parse_trace_row(std::string_view line, const KernelTraceHeader& header, WarpTrace& warp);

} // namespace durango::detail
