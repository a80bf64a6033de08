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

private:
    InitiatorEnd& output_for(const Transaction& request) const {
        return *outputs_[route_ ? route_(request.get_address()) : 0];
    }
    FineTime transfer_time(const Transaction& request) const;
    Time gate() const;
    Admission admission(const Transaction& request);
    void take(Transaction& request, Time time);
    bool debug(Transaction& access) const;
    void on_response(Transaction& response, Time time);
    void deliver(Transaction& response, Time time);
    Time after_latency(Time time) const;

    Clock clock_;
    Shape shape_;
    std::vector<InitiatorEnd*> outputs_;
    Route route_;
    Credits credits_;
    Lane commands_;
    Lane request_lane_; // write data; on a shared lane, read data too
    Lane response_lane_;

    TrafficMeter traffic_;
    Cause request_lane_busy_;
    std::optional<Cause> response_lane_busy_;
    Cause lane_taken_;
    Cause no_credit_;
    std::optional<Cause> output_full_;

    DelayLine<Transaction*> returning_;
    InputArbiter<Link, &Link::admission, &Link::take, &Link::gate> arbiter_;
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
