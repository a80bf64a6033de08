/// GDS, the global data share: one banked memory for all CUs, with the counters of append and consume
/// buffers and barriers across a whole dispatch. It starts as zeros, and keeps its bytes between dispatches.
/// It is also a memory that pages can be mapped to, for small render targets and for those counters.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/inlet.hpp>
#include <durango/core/lane.hpp>
#include <durango/core/observer.hpp>
#include <durango/core/traffic_meter.hpp>
#include <durango/links/lane_access.hpp>

#include <map>

namespace durango {

class Parameters;

class Gds : public Block<Gds> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        Bytes size = kibibytes(64);
        unsigned banks = 32;
        Cycles latency{100};
        ArbiterFactory arbiter = priority_round_robin();

        unsigned clients = 1;
        unsigned channels = 0;

        void declare(Parameters& parameters);
    };

    sc_core::sc_vector<LaneTargetPort> from_cus;
    TargetPorts from_mcds; ///< addresses are offsets in the GDS

    Gds(const sc_core::sc_module_name& name, const Config& config);

    const Statistics& statistics() const { return statistics_; }
    void observe(Observer* observer) { reporter_.report_to(observer); }
    std::vector<std::uint8_t>& bytes() { return bytes_; }

private:
    detail::Admission admission(const Transaction& /*request*/) {
        return {banks_.free_at(), &waiting_for_turn_};
    }
    void take(Transaction& instruction, Time time);
    void perform(Transaction& instruction, Time time);
    void perform_ordered();
    void take_line(Transaction& request, Time time);
    bool move_line(const Transaction& request);
    void arrive_at_barrier(Transaction& instruction, Time time);

    Config config_;
    Clock clock_;
    std::vector<std::uint8_t> bytes_;
    detail::Lane banks_;
    std::vector<Transaction*> due_; // ordered accesses whose turn has come
    detail::EventReporter reporter_{Holder::gds, 0};
    std::map<std::pair<AgentId, const void*>, std::vector<Transaction*>> barriers_;

    Statistics statistics_;
    Counter instructions_;
    Cause busy_;
    Cause bank_conflict_;
    Cause waiting_for_turn_;
    Counter ordered_;
    Latency order_wait_;
    detail::TrafficMeter traffic_;

    Alarm alarm_;
    detail::InputArbiter<Gds, &Gds::admission, &Gds::take> arbiter_;
    detail::InputArbiter<Gds, &Gds::admission, &Gds::take_line> line_arbiter_;
};

} // namespace durango
