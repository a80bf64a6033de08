/// ESRAM, the GPU's embedded static RAM: interleaved channels, each with a read path, a write path and
/// several modules. Writes lose one cycle in eight, and overlap burst reads in other modules. Any input
/// reaches any channel. Bytes move when a channel takes the request.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/credits.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/traffic_meter.hpp>
#include <durango/esram/channel_timing.hpp>
#include <durango/memory/interleave.hpp>
#include <durango/memory/memory_array.hpp>

namespace durango {

class Parameters;

class Esram : public Block<Esram> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        Bytes size = mebibytes(32);
        unsigned channels = 4;
        Bytes width{32};
        unsigned modules = 8;
        Bytes module_interleave = kibibytes(32);
        unsigned write_period = 8;
        Cycles latency{40};
        unsigned queue_depth = 16;
        ArbiterFactory arbiter = priority_round_robin();

        unsigned inputs = 1;

        /// Of one channel, which reads and writes at the same time.
        Bandwidth read_peak() const;
        Bandwidth write_peak() const;

        void declare(Parameters& parameters);

        /// Throws `InputError` for a `write_period` of 1.
        void validate() const;
    };

    TargetPorts inputs;

    Esram(const sc_core::sc_module_name& name, const Config& config);

    /// One for each channel.
    std::vector<const Statistics*> statistics() const;
    void observe(Observer* observer) { array_.observe(observer); }

private:
    struct Channel {
        Channel(const Config& config, const Clock& clock);

        detail::EsramChannelTiming timing;
        detail::Credits queue;
        Time entry_free_at;

        Statistics statistics;
        detail::TrafficMeter traffic;
        Cause read_path;
        Cause write_path;
        Cause module_conflict;
        Cause queue_full;
        detail::ErrorCounter address_errors;
    };

    Channel& channel_of(const Transaction& request) const {
        return *channels_[interleave_.channel_of(request.get_address())];
    }
    bool holds(const Transaction& request) const {
        return request.get_address() < config_.size.value &&
               request.get_data_length() <= config_.size.value - request.get_address();
    }
    detail::Admission admission(const Transaction& request) const;
    void take(Transaction& request, Time time);
    void complete(Transaction& request, Time time) const;
    bool debug(const Transaction& access);

    Config config_;
    Clock clock_;
    Interleave interleave_;
    std::vector<std::unique_ptr<Channel>> channels_;
    detail::MemoryArray array_{Holder::esram, 0};
    detail::DelayLine<Transaction*> pipeline_;
    detail::InputArbiter<Esram, &Esram::admission, &Esram::take> arbiter_;
};

} // namespace durango
