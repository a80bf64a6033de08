#include <durango/dram/dct_statistics.hpp>

#include <cmath>

namespace durango::detail {

using Role = Cause::Role;

DctStatistics::DctStatistics(const Clock& clock, Bandwidth peak, Cycles refresh_interval)
    : Statistics("dram", clock), traffic(*this, Peak{peak, peak, true}),
      read_latency(*this, "read_latency_ns", "From a controller's accepting a read to its last data beat"),
      write_latency(*this, "write_latency_ns", "From a controller's accepting a write to its last data beat"),
      row_hits(*this, "row_hits", "", "Bursts that found their row open"),
      row_misses(*this, "row_misses", "", "Bursts that found their bank closed"),
      row_conflicts(*this, "row_conflicts", "", "Bursts that had to close another row"),
      activates(*this, "commands.activate", "", "Rows opened"),
      precharges(*this, "commands.precharge", "", "Rows closed by a command, to open another"),
      data_bus(*this, "data_bus", Role::busy, "DRAM's data bus is busy moving data"),
      refresh(*this, "refresh", Role::stall, "Requests wait while DRAM refreshes"),
      turnaround(*this, "turnaround", Role::stall, "DRAM's data bus turns between reads and writes"),
      row_miss(*this, "row_miss", Role::stall, "DRAM's data bus waits for rows to close and open"),
      queue_full(*this, "queue_full", Role::backpressure,
                 "A controller's queue is full, or its input has no token left"),
      entry_taken(*this, "entry_taken", Role::backpressure, "A request waits for its turn to enter"),
      address_errors(*this, "address_errors", "", "Requests for an address outside the controller's memory"),
      byte_enable_errors(*this, "byte_enable_errors", "", "Writes to part of an encrypted 16-byte block") {
    const auto add = [this](const char* name, const char* description, Formula::Function function) {
        formulas_.push_back(std::make_unique<Formula>(*this, name, "", description, std::move(function)));
    };
    const auto share_of = [](const Cause& cause) {
        return [&cause](const Sample& sample) { return sample.mean_share(cause); };
    };
    add("commands.access", "Read and write commands", [this](const Sample& sample) {
        return sample.sum(row_hits) + sample.sum(row_misses) + sample.sum(row_conflicts);
    });
    add("commands.refresh", "Refreshes that fell due in the elapsed time",
        [refresh_interval](const Sample& sample) {
            return sample.instances() * std::floor(sample.seconds() * sample.clock().frequency().hertz /
                                                   static_cast<double>(refresh_interval.value));
        });
    add("row_hit_rate", "Row hits as a share of all bursts", [this](const Sample& sample) {
        return sample.sum(row_hits) /
               (sample.sum(row_hits) + sample.sum(row_misses) + sample.sum(row_conflicts));
    });
    add("peak_lost.refresh", "The share of the peak that went to refresh", share_of(refresh));
    add("peak_lost.turnaround", "The share of the peak that went to bus turnaround", share_of(turnaround));
    add("peak_lost.row_miss", "The share of the peak that went to opening rows", share_of(row_miss));
    add("peak_lost.partial_bursts",
        "The share of the peak that went to bytes of a burst that nobody asked for",
        [this](const Sample& sample) {
            const double unwanted = sample.mean_share(data_bus) - traffic.share_of_peak(sample);
            return unwanted < 1e-6 ? 0 : unwanted; // less than this is rounding error
        });
    add("peak_lost.idle",
        "The share of the peak for which there was no request, or none of the step or agent",
        [this](const Sample& sample) {
            return std::max(1 - sample.mean_share(data_bus) - sample.mean_share(refresh) -
                                sample.mean_share(turnaround) - sample.mean_share(row_miss),
                            0.0);
        });
}

} // namespace durango::detail
