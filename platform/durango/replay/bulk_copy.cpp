#include <durango/replay/bulk_copy.hpp>

#include <durango/core/quantity.hpp>
#include <durango/input/limits.hpp>

namespace durango::detail {
namespace {

struct ByteRun {
    std::uint64_t first;
    std::uint64_t size;
};

/// The elements that lie inside the tensor, with neighbours joined.
std::vector<ByteRun> read_bulk_runs(RowWords& words) {
    constexpr unsigned listed = 3;
    constexpr unsigned by_distance = 4;
    const auto width = words.number<std::uint32_t>("a width in bytes");
    words.number<std::uint64_t>("a barrier's hexadecimal address", 16);
    if (words.number<unsigned>("a multicast flag") != 0) {
        words.number<std::uint64_t>("a hexadecimal multicast mask", 16);
    }
    words.number<std::uint64_t>("a count of bytes");
    const auto bytes_outside = words.number<std::uint64_t>("a count of bytes out of bounds");
    const auto mode = words.number<unsigned>("an address mode");
    if (mode != listed && mode != by_distance) {
        throw InputError("expected a bulk copy's address mode of 3 or 4, got " + std::to_string(mode));
    }
    std::uint64_t address = mode == by_distance ? words.address() : 0;
    const std::uint64_t elements = words.number<std::uint32_t>("a count of elements");
    if (elements * width > largest_request.value) {
        throw InputError("the bulk copy is larger than the limit of " + to_text(largest_request));
    }
    // The count includes the elements that are out of bounds, but they have no addresses.
    const std::uint64_t inside = width == 0 ? 0 : elements - std::min(elements, bytes_outside / width);
    std::vector<ByteRun> runs;
    for (std::uint64_t index = 0; index < inside; ++index) {
        address = mode == listed ? words.address() : address + (index > 0 ? words.distance() : 0);
        if (runs.empty() || runs.back().first + runs.back().size != address) {
            runs.push_back({address, 0});
        }
        runs.back().size += width;
    }
    return runs;
}

/// Empty if the copy is from shared memory to shared memory. `UBLKCP` names its destination first.
std::optional<LaneAccess::Kind> bulk_access_of(const TraceRow& row) {
    const auto has = [&](const char* part) { return row.opcode.find(part) != std::string::npos; };
    if (has(".S.S")) {
        return std::nullopt;
    }
    if (is_among(row.mnemonic(), {"UTMAREDG", "UBLKRED"})) {
        return LaneAccess::Kind::atomic;
    }
    return row.mnemonic() == "UTMASTG" || has(".G.S") ? LaneAccess::Kind::store : LaneAccess::Kind::load;
}

} // namespace

bool is_bulk_copy(std::string_view mnemonic) {
    return is_among(mnemonic, {"UTMALDG", "UTMASTG", "UTMAPF", "UTMAREDG", "UBLKCP", "UBLKPF", "UBLKRED"});
}

void parse_bulk_copy(RowWords& words, TraceRow row, WarpTrace& warp) {
    const std::optional<LaneAccess::Kind> access = bulk_access_of(row);
    row.instruction = {Instruction::Kind::scalar_alu};
    warp.push_back(row);
    if (!access || row.lanes == 0) {
        return;
    }
    row.instruction = {Instruction::Kind::vector_memory};
    row.access = *access;
    row.copy = TraceRow::Copy::bulk;
    row.continues = true;
    row.lanes = 0;
    row.read = row.written = {};
    const bool is_atomic = row.access == LaneAccess::Kind::atomic;
    for (ByteRun run : read_bulk_runs(words)) {
        while (run.size > 0) {
            row.size = is_atomic ? word_size : LaneAccess::largest_size;
            while (!is_atomic && (run.first % row.size != 0 || row.size > run.size)) {
                row.size /= 2;
            }
            if (warp.back().size != row.size || warp.back().addresses.size() == warp_size) {
                warp.push_back(row);
            }
            warp.back().lanes = warp.back().lanes << 1 | 1;
            warp.back().addresses.push_back(run.first / row.size * row.size);
            run = {run.first + row.size, run.size - std::min<std::uint64_t>(run.size, row.size)};
        }
    }
}

} // namespace durango::detail
