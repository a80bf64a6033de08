#include <durango/analysis/pix_counters.hpp>

#include <durango/shader/compute_unit_config.hpp>

#include <algorithm>
#include <cmath>
#include <valarray>

namespace durango::detail {
namespace {

using Instances = std::valarray<double>;

/// A metric in every instance of its block.
Instances each_instance(const StatisticsList& blocks, const Selection& selection, const std::string& name) {
    std::vector<double> values;
    const std::string group = name.substr(0, name.find('.'));
    for (const Statistics* block : blocks) {
        if (block->group() != group) {
            continue;
        }
        const Sample alone({block}, selection, Time{});
        const Metric* metric = *std::find_if(block->metrics().begin(), block->metrics().end(),
                                             [&](const Metric* one) { return one->full_name() == name; });
        std::vector<Reading> readings;
        metric->publish(alone, readings);
        values.push_back(readings.front().value.value_or(0));
    }
    return {values.data(), values.size()};
}

double busiest_cu(const Instances& simds) {
    double most = 0;
    for (std::size_t first = 0; first < simds.size(); first += simds_per_cu) {
        most = std::max(most, Instances(simds[std::slice(first, simds_per_cu, 1)]).sum() / simds_per_cu);
    }
    return most;
}

} // namespace

std::vector<Reading> pix_counters(const StatisticsList& blocks, const Selection& selection) {
    const auto each = [&](const std::string& name) { return each_instance(blocks, selection, name); };
    const Instances processors = each("cp.busy_cycles.active");
    if (processors.size() == 0) {
        return {};
    }
    std::vector<Reading> all;
    const auto add = [&](const std::string& name, const char* unit, const char* description, double value) {
        all.push_back(
            {"pix." + name, unit, description, std::isfinite(value) ? std::optional(value) : std::nullopt});
    };
    const double active = processors.max();
    const Instances held = each("ta.stall_cycles.tcp");
    const double ta_busy = Instances(each("ta.busy_cycles.addressing") + held).max();
    const double conflicts = each("tcp.stall_cycles.read_conflict").max();
    const double slot_cycles = each("shader.wave_slots").sum() * active;

    add("GRBM_PERF_SEL_GUI_ACTIVE", "cycles", "The GPU has work", active);
    add("TA_PERF_SEL_TA_BUSY", "cycles", "The TA holds an instruction", ta_busy);
    add("TA_PERF_SEL_BUFFER_TOTAL_CYCLES", "cycles", "Buffer instructions issue",
        each("ta.buffer_cycles").max());
    add("TA_PERF_SEL_BUFFER_COALESCED", "", "Buffer instructions that coalesced", each("ta.coalesced").max());
    add("TA_PERF_SEL_BUFFER_COALESCED_READ_CYCLES", "cycles", "Coalesced loads issue",
        each("ta.coalesced_read_cycles").max());
    add("TCP_PERF_SEL_TCP_TA_ADDR_STALL_CYCLES", "cycles", "The TCP stalls the TA", held.max());
    add("TCP_PERF_SEL_TCR_TCP_STALL_CYCLES", "cycles", "The TCR stalls the TCP",
        each("tcp.stall_cycles.tcr").max());
    add("TCP_PERF_SEL_READCONFLICT_STALL_CYCLES", "cycles", "Reads conflict inside the TCP", conflicts);
    add("TCP_PERF_SEL_READ_TAGCONFLICT_STALL_CYCLES", "cycles",
        "The same; the model has one kind of read conflict", conflicts);
    add("VALUBusy", "%", "The part of the active time in which the SIMDs compute",
        100 * busiest_cu(each("simd.busy_cycles.vector_alu")) / active);
    add("TexUnitBusy", "%", "The part of the active time in which the TA is busy", 100 * ta_busy / active);
    add("WaitingVMEM", "%",
        "The part of the active time in which a wave slot waits to issue a vector memory instruction",
        100 * each("shader.wave_cycles.issuing_access").sum() / slot_cycles);
    add("WaitingVMCounter", "%", "The part in which it waits for one to end",
        100 * each("shader.wave_cycles.awaiting_access").sum() / slot_cycles);
    add("HUBRead", "", "Read transactions of the CBs and DBs through the hub", each("rb.hub_reads").sum());
    add("HUBWrite", "", "Their write transactions through the hub", each("rb.hub_writes").sum());
    add("GarlicReadMem", "B", "Bytes read over GARLIC", each("garlic.read_bytes").sum());
    add("GarlicWriteMem", "B", "Bytes written over GARLIC", each("garlic.write_bytes").sum());
    add("OnionReadMem", "B", "Bytes read over ONION", each("onion.read_bytes").sum());
    add("OnionWriteMem", "B", "Bytes written over ONION", each("onion.write_bytes").sum());
    for (const auto& [way, bytes] :
         {std::pair{"Read", ".read_bytes"}, std::pair{"Written", ".write_bytes"}}) {
        const double coherent = each(std::string("onion") + bytes).sum();
        add(std::string("Memory") + way, "B", "Main memory's bytes, over GARLIC and ONION",
            each(std::string("garlic") + bytes).sum() + coherent);
        add(std::string("Coherent") + way, "B", "Those over ONION, which Dr. PIX calls coherent", coherent);
    }
    return all;
}

} // namespace durango::detail
