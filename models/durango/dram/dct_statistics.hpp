#pragma once

#include <durango/core/traffic_meter.hpp>

#include <memory>

namespace durango::detail {

/// The `dram.` metrics.
struct DctStatistics : Statistics {
    DctStatistics(const Clock& clock, Bandwidth peak, Cycles refresh_interval);

    TrafficMeter traffic;
    Latency read_latency;
    Latency write_latency;
    Counter row_hits;
    Counter row_misses;
    Counter row_conflicts;
    Counter activates;
    Counter precharges;
    Cause data_bus;
    Cause refresh;
    Cause turnaround;
    Cause row_miss;
    Cause queue_full;
    Cause entry_taken;
    ErrorCounter address_errors;
    ErrorCounter byte_enable_errors;

private:
    std::vector<std::unique_ptr<Formula>> formulas_;
};

} // namespace durango::detail
