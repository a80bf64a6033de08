#include <durango/core/traffic_meter.hpp>

#include <cmath>

namespace durango::detail {

TrafficMeter::TrafficMeter(Statistics& owner, std::optional<Peak> peak)
    : peak_(peak), read_bytes_(owner, "read_bytes", "B", "Bytes read"),
      write_bytes_(owner, "write_bytes", "B", "Bytes written"),
      rate_(owner, "gb_per_s", "GB/s", "Bytes read and written over the elapsed time",
            [this](const Sample& sample) { return bytes(sample) / sample.seconds() / 1e9; }) {
    if (peak) {
        share_.emplace(owner, "share_of_peak", "",
                       peak->shared ? "Reads and writes as a share of the budget that they have in common"
                                    : "The busier direction as a share of its peak",
                       [this](const Sample& sample) { return share_of_peak(sample); });
    }
}

double TrafficMeter::share_of_peak(const Sample& sample) const {
    if (!peak_) {
        return std::nan("");
    }
    const double reading = sample.sum(read_bytes_) / peak_->reads.bytes_per_second;
    const double writing = sample.sum(write_bytes_) / peak_->writes.bytes_per_second;
    const double seconds = peak_->shared ? reading + writing : std::max(reading, writing);
    return seconds / sample.instances() / sample.seconds();
}

} // namespace durango::detail
