/// TA, the texture addressing block of one CU. It computes a wave's addresses at sixteen lanes per clock, and
/// coalesces them. The TCP then takes four lanes per clock, or sixteen that have coalesced. It also finds the
/// texels of an image fetch, and converts a typed store.
#pragma once

#include <durango/core/block.hpp>
#include <durango/core/credits.hpp>
#include <durango/core/inlet.hpp>
#include <durango/texture/pieces.hpp>

namespace durango {

class Parameters;

class Ta : public Block<Ta> {
public:
    struct Config {
        Frequency clock = xbox_one_gpu_clock;
        unsigned queue_depth = 24;

        void declare(Parameters& parameters);
    };

    LaneTargetPort from_td{"from_td"};
    BasicInitiatorPort<detail::PieceProtocol> to_tcp{"to_tcp"};

    Ta(const sc_core::sc_module_name& name, const Config& config);

    const Statistics& statistics() const { return statistics_; }

private:
    struct Queued {
        Transaction* instruction;
        Time arrival;
    };

    detail::Admission admission(const Transaction& /*instruction*/) {
        return {slots_.available_at(), &queue_full_};
    }
    void take(Transaction& instruction, Time time);
    void feed_tcp();
    void record_time_in_tcp(Time until);

    Clock clock_;
    detail::Credits slots_;
    detail::Ring<Queued> queue_;
    std::optional<Attributes> in_tcp_; // the attributes of the instruction that the TCP is processing
    Time in_tcp_since_;

    Statistics statistics_;
    Counter instructions_;
    Counter coalesced_;
    Counter buffer_cycles_;
    Counter image_cycles_;
    Counter coalesced_read_cycles_;
    Cause addressing_;
    Cause waiting_for_tcp_;
    Cause queue_full_;

    detail::InputArbiter<Ta, &Ta::admission, &Ta::take> arbiter_;
};

} // namespace durango
