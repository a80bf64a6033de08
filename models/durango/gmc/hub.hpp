/// The hub of the graphics memory controller (GMC). It connects any client to any memory channel, with less
/// bandwidth and more latency than a direct connection. All clients share one path for read data and one for
/// write data.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/link.hpp>

namespace durango {

class Parameters;

class Hub : public Block<Hub> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        Bytes width{32};
        Cycles latency{60};
        unsigned credits = 512;
        ArbiterFactory arbiter = priority_round_robin();

        unsigned clients = 1;
        unsigned channels = 4;
        Bytes interleave{stripe_size};

        void declare(Parameters& parameters);
    };

    TargetPorts from_clients;
    InitiatorPorts to_channels;

    Hub(const sc_core::sc_module_name& name, const Config& config);

    const Statistics& statistics() const { return statistics_; }

private:
    Statistics statistics_;
    detail::Link link_;
};

} // namespace durango
