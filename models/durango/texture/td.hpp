/// TD, the texture data block of one CU. It passes each instruction on to the TA, and returns the data that
/// the TCP has read to the wave, at the same rate as the addresses were sent. It converts and filters texels.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/statistics.hpp>
#include <durango/links/lane_access.hpp>

namespace durango {

class Parameters;

class Td : public Block<Td> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        Cycles latency{100};
        Cycles sampler_latency{32};
        Cycles two_channel_clocks{2};

        void declare(Parameters& parameters);
    };

    LaneTargetPort from_cu{"from_cu"};
    LaneInitiatorPort to_ta{"to_ta"};

    Td(const sc_core::sc_module_name& name, const Config& config);

    const Statistics& statistics() const { return statistics_; }

private:
    void forward();
    void on_response(Transaction& instruction, Time time);

    Config config_;
    Clock clock_;
    detail::Lane return_path_;
    Statistics statistics_;
    Cause returning_;
};

} // namespace durango
