#include <durango/replay/trace_row.hpp>

#include <durango/replay/bulk_copy.hpp>

namespace durango::detail {
namespace {

using Space = TraceRow::Space;
using RowKind = Instruction::Kind;

constexpr std::uint64_t window_size = std::uint64_t{1} << 24; // of shared and of local memory
constexpr unsigned zero_register = 255;
constexpr unsigned first_uniform_register = 256;

/// Leaves out predicates and the register that is always zero.
std::vector<std::uint16_t> read_registers(RowWords& words) {
    std::vector<std::uint16_t> all;
    for (auto left = words.number<unsigned>("a count of registers"); left > 0; --left) {
        const std::string_view name = words.next("a register");
        const bool is_uniform = name.substr(0, 2) == "UR";
        unsigned index = zero_register;
        if (is_uniform || name.front() == 'R') {
            std::from_chars(name.begin() + (is_uniform ? 2 : 1), name.end(), index);
        }
        if (index < zero_register) {
            all.push_back(static_cast<std::uint16_t>(index + (is_uniform ? first_uniform_register : 0)));
        }
    }
    return all;
}

Instruction arithmetic_for(std::string_view name) {
    if (name == "BAR") {
        return {RowKind::barrier};
    }
    if (is_among(name, {"BRA", "BRX", "JMP", "CALL", "RET", "EXIT"})) {
        return {RowKind::branch};
    }
    const unsigned slowdown = name == "MUFU"                     ? 4
                              : name == "DADD"                   ? 8
                              : is_among(name, {"DMUL", "DFMA"}) ? 16
                                                                 : 1;
    return {name.front() == 'U' ? RowKind::scalar_alu : RowKind::vector_alu, 1, slowdown};
}

/// The tracer's own field for the width is not reliable, so this goes by a modifier such as `.64` or `.U8`.
unsigned width_of(std::string_view opcode) {
    constexpr unsigned widest = 1024;
    while (opcode.find('.') != std::string_view::npos) {
        opcode.remove_prefix(opcode.find('.') + 1);
        const bool has_type = opcode.find_first_of("US") == 0 || opcode.substr(0, 3) == "F64";
        const std::string_view digits = opcode.substr(has_type ? 1 : 0);
        unsigned bits = 0;
        const char* const end = std::from_chars(digits.begin(), digits.end(), bits).ptr;
        if (is_power_of_two(bits) && bits >= 8 && bits <= widest && (end == digits.end() || *end == '.')) {
            return bits / 8;
        }
    }
    return word_size;
}

void read_addresses(RowWords& words, TraceRow& row) {
    const auto mode = words.number<unsigned>("an address mode");
    if (mode > 2) {
        throw InputError("expected an address mode of 0, 1 or 2, got " + std::to_string(mode));
    }
    if (row.lanes == 0) {
        return;
    }
    row.addresses.push_back(words.address());
    const std::uint64_t stride = mode == 1 ? words.distance() : 0;
    while (row.addresses.size() < count_lanes(row.lanes)) {
        row.addresses.push_back(mode == 0 ? words.address()
                                          : row.addresses.back() + (mode == 1 ? stride : words.distance()));
    }
}

Space space_of(std::string_view name, std::uint64_t address, const KernelTraceHeader& header) {
    const auto is_generic_in = [&](std::optional<std::uint64_t> base) {
        return is_among(name, {"LD", "ST", "ATOM"}) && base && address - *base < window_size;
    };
    if (is_among(name, {"LDS", "STS", "LDSM", "STSM", "ATOMS", "STAS", "REDAS", "SYNCS", "ARRIVES"}) ||
        is_generic_in(header.shared_base)) {
        return Space::shared;
    }
    if (is_among(name, {"LDL", "STL"}) || is_generic_in(header.local_base)) {
        return Space::local;
    }
    return is_among(name, {"LDC", "LDCU"}) ? Space::constant : Space::global;
}

void describe_access(const KernelTraceHeader& header, TraceRow& row) {
    const std::string_view name = row.mnemonic();
    const bool is_atomic = name.substr(0, 4) == "ATOM" || name.substr(0, 3) == "RED";
    const bool stores = name.substr(0, 2) == "ST" || name == "SUST";
    row.access = is_atomic ? LaneAccess::Kind::atomic
                 : stores  ? LaneAccess::Kind::store
                           : LaneAccess::Kind::load;
    row.size = std::max(width_of(row.opcode), is_atomic ? word_size : 1);
    row.copy = name == "LDGSTS" ? TraceRow::Copy::asynchronous : TraceRow::Copy::none;
    row.space = space_of(name, row.addresses.front(), header);
    row.instruction = {row.space == Space::shared     ? RowKind::lds
                       : row.space == Space::constant ? RowKind::scalar_load
                                                      : RowKind::vector_memory};
    for (std::uint64_t& address : row.addresses) {
        address = (row.space == Space::global ? address : address % window_size) / row.size * row.size;
    }
    // A wide load names only the first of its registers.
    while (!row.written.empty() && row.written.size() * word_size < row.size) {
        row.written.push_back(
            static_cast<std::uint16_t>((row.written.back() + 1U) % TraceRow::register_count));
    }
}

/// Splits an access that is wider than this GPU's. Accesses end in order, so only the last part needs to name
/// the registers that it loads.
void append_access(TraceRow row, WarpTrace& warp) {
    const unsigned whole = row.size;
    row.size =
        std::min(whole, row.access == LaneAccess::Kind::atomic ? 2 * word_size : LaneAccess::largest_size);
    for (unsigned done = row.size; done < whole; done += row.size) {
        warp.emplace_back(row).written.clear();
        row.continues = true;
        for (std::uint64_t& address : row.addresses) {
            address += row.size;
        }
    }
    warp.push_back(std::move(row));
}

/// `words` are those after the width: the immediate, if the trace's version has one.
void describe_other(RowWords& words, TraceRow& row) {
    const std::string_view name = row.mnemonic();
    row.instruction = arithmetic_for(name);
    if (row.lanes != 0 && is_among(name, {"LDGDEPBAR", "UTMACMDFLUSH"})) {
        row.copy = TraceRow::Copy::closes_group;
    } else if (row.lanes != 0 && name == "DEPBAR") {
        row.copy = TraceRow::Copy::awaits_groups;
        row.groups_left = words.at_end() ? 0 : words.number<std::uint64_t>("a count of groups of copies");
    }
}

} // namespace

void parse_trace_row(std::string_view line, const KernelTraceHeader& header, WarpTrace& warp) {
    RowWords words(line);
    for (int skipped = header.version < 3 ? 4 : 0; skipped > 0; --skipped) {
        words.number<std::uint64_t>("a decimal number before the PC");
    }
    TraceRow row;
    row.source_line = header.has_line_numbers ? words.number<unsigned>("a line number before the PC") : 0;
    row.counter = words.number<std::uint64_t>("a hexadecimal PC", 16);
    row.lanes = words.number<std::uint32_t>("a hexadecimal mask of 32 lanes", 16);
    row.written = read_registers(words);
    row.opcode = words.next("an opcode");
    row.read = read_registers(words);
    if (is_bulk_copy(row.mnemonic())) {
        parse_bulk_copy(words, std::move(row), warp);
        return;
    }
    // A warpgroup's matrix instruction has a commit flag in place of the width. Its operands are in registers
    // or in shared memory, without addresses, so the rest of its line does not matter.
    const bool is_warpgroup = row.opcode.find("GMMA") != std::string::npos;
    if (words.number<unsigned>("a width in bytes") != 0 && !is_warpgroup) {
        read_addresses(words, row);
    }
    if (row.addresses.empty()) {
        describe_other(words, row);
        warp.push_back(std::move(row));
    } else {
        describe_access(header, row);
        append_access(std::move(row), warp);
    }
}

} // namespace durango::detail
