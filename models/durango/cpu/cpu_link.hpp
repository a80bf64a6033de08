/// The link between one CPU module and the MCT. It carries the L2's requests and the cores' uncached ones.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/link.hpp>
#include <durango/cpu/cpu_l2.hpp>

namespace durango {

class CpuLink : public Block<CpuLink> {
public:
    struct Config {
        Frequency clock = xbox_one_cpu_clock;
        Bandwidth bandwidth{20.8e9};
        Cycles latency{4};
        unsigned inputs = 1;

        void declare(Parameters& parameters);
    };

    TargetPorts inputs;
    InitiatorPort to_mct{"to_mct"};

    CpuLink(const sc_core::sc_module_name& name, const Config& config);

    const Statistics& statistics() const { return statistics_; }

private:
    Statistics statistics_;
    detail::Link link_;
};

} // namespace durango
