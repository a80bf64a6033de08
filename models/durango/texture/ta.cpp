#include <durango/texture/ta.hpp>

#include <durango/core/parameters.hpp>
#include <durango/texture/addressing.hpp>

namespace durango {

void Ta::Config::declare(Parameters& parameters) {
    parameters.add("gpu.ta.queue_depth", queue_depth, {1, 64}, Provenance::fitted,
                   "Instructions that a TA and the FIFO before it hold");
}

Ta::Ta(const sc_core::sc_module_name& name, const Config& config)
    : Block(name), clock_(config.clock), slots_(checked(config).queue_depth), statistics_("ta", clock_),
      instructions_(statistics_, "instructions", "", "Vector memory instructions"),
      coalesced_(statistics_, "coalesced", "", "Loads that coalesced"),
      buffer_cycles_(statistics_, "buffer_cycles", "cycles", "Clocks that buffer instructions take to issue"),
      image_cycles_(statistics_, "image_cycles", "cycles", "Clocks that image instructions take to issue"),
      coalesced_read_cycles_(statistics_, "coalesced_read_cycles", "cycles", "Those of coalesced loads"),
      addressing_(statistics_, "addressing", Cause::Role::busy, "The TA works out a wave's addresses"),
      waiting_for_tcp_(statistics_, "tcp", Cause::Role::backpressure,
                       "The TA waits for the TCP to take addresses"),
      queue_full_(statistics_, "queue_full", Cause::Role::backpressure,
                  "An instruction waits to enter the TA"),
      arbiter_(*this, *this, {&from_td}, priority_round_robin(), detail::Pace::ahead) {
    to_tcp.on_progress([this] { feed_tcp(); });
    to_tcp.on_response([](Transaction& instruction, Time time) { instruction.respond(time); });
}

void Ta::take(Transaction& instruction, Time time) {
    auto& pieces = instruction.extension<detail::Pieces>();
    auto& access = instruction.extension<LaneAccess>();
    const bool is_image = access.surface() != nullptr;
    address_access(access, pieces);
    const Attributes& who = instruction.attributes();
    instructions_.add(who, access.is_remainder ? 0 : 1);
    (is_image ? image_cycles_ : buffer_cycles_).add(who, pieces.clocks);
    if (pieces.coalesced) {
        coalesced_.add(who);
        coalesced_read_cycles_.add(who, pieces.beats);
    }
    slots_.take();
    queue_.push({&instruction, time});
    feed_tcp();
}

void Ta::feed_tcp() {
    for (Time free = to_tcp.free_at(); free != never && (in_tcp_ || !queue_.empty());
         free = to_tcp.free_at()) {
        if (in_tcp_) {
            record_time_in_tcp(free);
            continue;
        }
        const Queued next = queue_.pop();
        in_tcp_ = next.instruction->attributes();
        in_tcp_since_ = clock_.after(std::max(next.arrival, free), Cycles{});
        to_tcp.send(*next.instruction, in_tcp_since_);
    }
    arbiter_.reconsider();
}

void Ta::record_time_in_tcp(Time until) {
    const Time addressed =
        std::min(until, clock_.after(in_tcp_since_, Cycles{wave_size / detail::lanes_per_coalesced_beat}));
    addressing_.add(*in_tcp_, in_tcp_since_, addressed);
    waiting_for_tcp_.add(*in_tcp_, addressed, until);
    in_tcp_.reset();
    slots_.give(until);
}

} // namespace durango
