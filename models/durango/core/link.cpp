#include <durango/core/link.hpp>

#include <durango/core/direct_access.hpp>

namespace durango::detail {

using Role = Cause::Role;

Link::Shape Link::Shape::full_duplex(const Clock& clock, Bytes width) {
    const Bandwidth rate{clock.frequency().hertz * static_cast<double>(width.value)};
    Shape shape;
    shape.beat = width;
    shape.read_beat = shape.write_beat = shape.command = clock.period();
    shape.peak = Peak{rate, rate, false};
    return shape;
}

class Link::Bus {
public:
    Bus(sc_core::sc_object& owner, Statistics& statistics, Shape shape, const std::vector<TargetEnd*>& inputs,
        std::vector<InitiatorEnd*> outputs, Route route);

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

    // What every request uses comes first, so that it shares lines of the host's cache.
    alignas(host_line_size) Lane commands_;
    Lane response_lane_;
    Route route_;
    std::vector<InitiatorEnd*> outputs_;
    Clock clock_;
    Shape shape_;
    Lane request_lane_; // write data; on a shared lane, read data too
    Credits credits_;

    TrafficMeter traffic_;
    Cause request_lane_busy_;
    std::optional<Cause> response_lane_busy_;
    Cause lane_taken_;
    Cause no_credit_;
    std::optional<Cause> output_full_;

    DelayLine<Transaction*> returning_;
    InputArbiter<Bus, &Bus::admission, &Bus::take, &Bus::gate> arbiter_;
};

Link::Link(sc_core::sc_object& owner, Statistics& statistics, Shape shape,
           const std::vector<TargetEnd*>& inputs, std::vector<InitiatorEnd*> outputs, Route route)
    : bus_(std::make_unique<Bus>(owner, statistics, std::move(shape), inputs, std::move(outputs),
                                 std::move(route))) {}

Link::~Link() = default;

Link::Bus::Bus(sc_core::sc_object& owner, Statistics& statistics, Shape shape,
               const std::vector<TargetEnd*>& inputs, std::vector<InitiatorEnd*> outputs, Route route)
    : route_(std::move(route)), outputs_(std::move(outputs)), clock_(statistics.clock()),
      shape_(std::move(shape)), credits_(shape_.credits.value_or(1)), traffic_(statistics, shape_.peak),
      request_lane_busy_(statistics, shape_.shared_lane ? "bandwidth" : "write_path", Role::busy,
                         shape_.shared_lane ? "The bus carries data" : "The bus carries write data"),
      lane_taken_(statistics, "bus_taken", Role::backpressure, "A request waits for its turn on the bus"),
      no_credit_(statistics, "credits", Role::window, "Every credit is out with a request in flight"),
      returning_(owner, [this](Transaction* response, Time time) { deliver(*response, time); }),
      arbiter_(*this, owner, inputs, shape_.arbiter, Pace::ahead,
               [this](Transaction& access) { return debug(access); }) {
    if (!shape_.shared_lane) {
        response_lane_busy_.emplace(statistics, "read_path", Role::busy, "The bus carries read data");
    }
    if (shape_.output_depth) {
        output_full_.emplace(statistics, "output_full", Role::backpressure,
                             "The queue for a request's destination is full");
    }
    for (InitiatorEnd* output : outputs_) {
        output->on_response([this](Transaction& response, Time time) { on_response(response, time); });
        if (output_full_) {
            output->on_progress([this] { arbiter_.reconsider(); });
        }
    }
}

inline FineTime Link::Bus::transfer_time(const Transaction& request) const {
    return (request.is_write() ? shape_.write_beat : shape_.read_beat) * request.beats(shape_.beat);
}

inline Time Link::Bus::gate() const {
    const bool is_full = shape_.output_depth && !route_ && outputs_[0]->backlog() >= *shape_.output_depth;
    return is_full ? never
                   : std::max({commands_.free_at(), shape_.credits ? credits_.available_at() : Time{},
                               shape_.shared_lane ? request_lane_.free_at() : Time{}});
}

inline Admission Link::Bus::admission(const Transaction& request) {
    Admission admission;
    admission.gate_only = !shape_.credits && !route_ && !request.is_write();
    admission.not_before(commands_.free_at(), lane_taken_);
    if (request.is_write() || shape_.shared_lane) {
        admission.not_before(request_lane_.free_at(), lane_taken_);
    }
    if (shape_.output_depth) {
        admission.unless(output_for(request).backlog() >= *shape_.output_depth, *output_full_);
    }
    return shape_.credits ? admission.not_before(credits_.available_at(), no_credit_) : admission;
}

void Link::Bus::take(Transaction& request, Time time) {
    if (shape_.credits) {
        credits_.take();
    }
    commands_.occupy(time, shape_.command);
    if (request.is_write() || shape_.shared_lane) {
        const Time start = request_lane_.occupy(time, transfer_time(request));
        time = request_lane_.free_at();
        request_lane_busy_.add(request.attributes(), start, time);
    }
    output_for(request).send(request, after_latency(time));
}

void Link::Bus::on_response(Transaction& response, Time time) {
    bool queued = !returning_.empty();
    if (response.is_read() && !shape_.shared_lane) {
        const Time start = response_lane_.occupy(time, transfer_time(response));
        queued = queued || start > time;
        time = response_lane_.free_at();
        response_lane_busy_->add(response.attributes(), start, time);
    }
    // A response that waits for the lane is delivered later, so that its bytes are counted when they move.
    if (queued) {
        returning_.push(&response, time);
    } else {
        deliver(response, time);
    }
}

void Link::Bus::deliver(Transaction& response, Time time) {
    const Time arrival = after_latency(time);
    traffic_.add(response.attributes(), response.is_write(),
                 shape_.counts_beats ? response.beats(shape_.beat) * shape_.beat.value
                                     : response.get_data_length());
    response.respond(arrival);
    if (shape_.credits) {
        credits_.give(arrival);
        arbiter_.reconsider();
    }
}

bool Link::Bus::debug(Transaction& access) const {
    if (outputs_.size() > 1) {
        clip_direct_access(access, shape_.stripe);
    }
    return output_for(access).debug(access);
}

inline Time Link::Bus::after_latency(Time time) const {
    return shape_.latency == Cycles{} ? time : clock_.after(time, shape_.latency);
}

} // namespace durango::detail
