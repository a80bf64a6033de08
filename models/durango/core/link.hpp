/// The timing model that all buses and crossbars share: data lanes, a latency each way, and credits.
/// A link stores no data and never reorders the requests for one output.
#pragma once

#include <durango/core/credits.hpp>
#include <durango/core/delay_line.hpp>
#include <durango/core/initiator_port.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/traffic_meter.hpp>

namespace durango::detail {

class Link {
public:
    struct Shape {
        Bytes beat{line_size};  ///< data moves in whole, aligned beats of this size, a power of two
        FineTime read_beat = 0; ///< how long a beat takes
        FineTime write_beat = 0;
        FineTime command = 0;      ///< the least time from one request to the next
        bool shared_lane = false;  ///< reads and writes share one data lane
        bool counts_beats = false; ///< a beat that is partly used counts whole in the bytes moved
        Cycles latency;
        std::optional<unsigned> credits;      ///< the limit on requests in flight; none if empty
        std::optional<unsigned> output_depth; ///< requests that may wait for one output
        std::optional<Peak> peak;
        ArbiterFactory arbiter = priority_round_robin();
        std::uint64_t stripe = stripe_size; ///< an aligned span of this size has one route

        /// One request per clock, and `width` bytes per clock in each direction.
        static Shape full_duplex(const Clock& clock, Bytes width);
    };

    /// Picks the output for an address.
    using Route = std::function<std::size_t(std::uint64_t)>;

    Link(sc_core::sc_object& owner, Statistics& statistics, Shape shape,
         const std::vector<TargetEnd*>& inputs, std::vector<InitiatorEnd*> outputs, Route route = {});
    ~Link();

private:
    class Bus;
    std::unique_ptr<Bus> bus_;
};

/// Collects the ports of a vector, for the constructor of `Link`.
template <class Ports>
std::vector<InitiatorEnd*> outputs_of(Ports& ports) {
    std::vector<InitiatorEnd*> ends;
    for (auto& port : ports) {
        ends.push_back(&port);
    }
    return ends;
}

} // namespace durango::detail
