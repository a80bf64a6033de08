#include <durango/links/dram_command.hpp>

#include <durango/core/parameters.hpp>

#include <algorithm>
#include <cmath>

namespace durango {

DramTiming DramTiming::rescaled(double ratio) const {
    constexpr double rounding_error = 1e-6; // so that an exact multiple keeps its value
    const auto at_least = [ratio](Cycles time) {
        const double clocks = std::ceil(static_cast<double>(time.value) * ratio - rounding_error);
        return Cycles{static_cast<std::uint64_t>(std::max(clocks, 1.0))};
    };
    DramTiming scaled = *this;
    for (Cycles* time : {&scaled.cl, &scaled.cwl, &scaled.trcd, &scaled.trp, &scaled.tras, &scaled.trc,
                         &scaled.trtp, &scaled.twtr, &scaled.twr, &scaled.trrd, &scaled.tfaw, &scaled.trfc}) {
        *time = at_least(*time);
    }
    scaled.trefi =
        Cycles{static_cast<std::uint64_t>(static_cast<double>(trefi.value) * ratio + rounding_error)};
    if (t32aw != Cycles{}) {
        scaled.t32aw = at_least(t32aw);
    }
    if (write_head_start < trcd) {
        scaled.write_head_start = scaled.trcd - at_least(activate_to_access(true));
    }
    return scaled;
}

void DramTiming::declare(Parameters& parameters) {
    // These are the part's limits. What the console programs is unpublished.
    const auto add = [&](const char* name, Cycles& field, const char* description, std::uint64_t max = 1000) {
        parameters.add(std::string("dram.") + name, field, {Cycles{1}, Cycles{max}}, Provenance::vendor,
                       description);
    };
    add("cl", cl, "Read command to its first data");
    add("cwl", cwl, "Write command to its first data");
    add("trcd", trcd, "Activate to read or write");
    add("trp", trp, "Precharge to activate");
    add("tras", tras, "Activate to precharge");
    add("trc", trc, "Activate to activate, in one bank");
    add("tccd", tccd, "Read to read, or write to write");
    add("trtp", trtp, "Read to precharge");
    add("twtr", twtr, "End of write data to read");
    add("twr", twr, "End of write data to precharge");
    add("trrd", trrd, "Activate to activate, in different banks");
    add("tfaw", tfaw, "The window that holds at most four activates");
    parameters.add("dram.t32aw", t32aw, {Cycles{0}, Cycles{10'000}}, Provenance::vendor,
                   "The window that holds at most 32 activates; 0 for none, as in DDR3");
    add("trfc", trfc, "Refresh to the next command", 10'000);
    add("trefi", trefi, "The interval between refreshes", 1'000'000'000'000);
    parameters.add("dram.burst_clocks", burst, powers_of_two(Cycles{1}, Cycles{8}), Provenance::vendor,
                   "Clocks for the eight transfers of a burst: 4 for DDR3, 2 for GDDR5");
    parameters.add("dram.bank_groups", bank_groups, powers_of_two(1U, most_bank_groups), Provenance::vendor,
                   "Groups of banks that share a path for data");
    add("tccd_in_group", tccd_in_group, "Access to access in one bank group, where that is longer than tccd");
    parameters.add("dram.write_head_start", write_head_start, {Cycles{0}, Cycles{1000}}, Provenance::vendor,
                   "How much less than trcd a write waits after an activate");
    parameters.add("dram.read_to_write_gap", read_to_write_gap, {Cycles{0}, Cycles{1000}}, Provenance::vendor,
                   "Idle clocks on the data bus between a read and a write");
}

} // namespace durango
