#include <durango/replay/kernel_trace.hpp>

#include <durango/core/names.hpp>
#include <durango/core/quantity.hpp>

namespace durango::detail {
namespace {

constexpr std::uint64_t largest_block = 1024;
/// Each runs as an empty group, which takes host time.
constexpr std::uint64_t most_missing_blocks = 1 << 20;

/// The product of `(x,y,z)`.
std::uint64_t parse_volume(std::string_view text) {
    if (text.size() < 2 || text.front() != '(' || text.back() != ')') {
        throw InputError("expected (x,y,z), got " + in_quotes(text));
    }
    std::uint64_t volume = 1;
    for (std::string_view rest = text.substr(1); !rest.empty();) {
        const std::size_t end = rest.find_first_of(",)");
        if (__builtin_mul_overflow(volume, parse_count(rest.substr(0, end)), &volume)) {
            throw InputError(in_quotes(text) + " is out of range; expected a product that fits 64 bits");
        }
        rest.remove_prefix(end + 1);
    }
    return volume;
}

} // namespace

std::pair<std::string_view, std::string_view> split_setting(std::string_view line) {
    const std::size_t equals = std::min(line.find('='), line.size());
    return {trimmed(line.substr(0, equals)), trimmed(line.substr(std::min(equals + 1, line.size())))};
}

void KernelTrace::read_header_line(std::string_view line) {
    const auto [key, value] = split_setting(line.substr(1));
    if (key == "kernel name" && !value.empty()) {
        header_.name = value;
    } else if (key == "cuda stream id") {
        header_.stream = value;
    } else if (key == "grid dim" || key == "block dim") {
        (key == "grid dim" ? header_.blocks : header_.threads) = parse_volume(value);
    } else if (key == "shmem" || key == "nregs") {
        (key == "shmem" ? header_.shared_bytes : header_.registers) = parse_count(value);
    } else if (key == "shmem base_addr" || key == "local mem base_addr") {
        (key == "shmem base_addr" ? header_.shared_base : header_.local_base) = parse_count(value);
    } else if (key == "accelsim tracer version") {
        header_.version = parse_number(value);
    } else if (key == "enable lineinfo") {
        header_.has_line_numbers = parse_count(value) != 0;
    }
}

void KernelTrace::check_header(const std::string& place) const {
    if (header_.blocks == 0 || header_.threads == 0 || header_.threads > largest_block) {
        throw InputError(place, "expected a header with '-grid dim', and a '-block dim' of 1 to " +
                                    std::to_string(largest_block) + " threads");
    }
}

std::vector<WarpTrace> KernelTrace::next_block() {
    std::vector<WarpTrace> warps(header_.warps());
    if (has_more()) {
        read_block(warps);
        if (++blocks_read_ == header_.blocks && has_more()) {
            fail("the end of the file after the last thread block of the " + std::to_string(header_.blocks) +
                 " in the header");
        }
    } else if (missing_blocks() > most_missing_blocks) {
        fail("more thread blocks, since at most " + std::to_string(most_missing_blocks) +
             " of the header's " + std::to_string(header_.blocks) + " may be left out");
    }
    return warps;
}

} // namespace durango::detail
